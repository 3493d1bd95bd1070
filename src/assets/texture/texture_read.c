/* The levels of a KTX2 or DDS file: kept as blocks, transcoded to BC7, or decoded. */
#include "assets/decompress.h"
#include "assets/texture/basis_lz.h"
#include "assets/texture/conventions.h"
#include "assets/texture/plain_texels.h"
#include "base/error.h"
#include "base/parallel.h"
#include "texture/decode.h"

#include <diorama/memory.h>

typedef struct block_format {
    dio_texture_format kept;   /* RGBA8: a texture has nothing like it */
    texture_channels channels; /* that a texture of that format shows */
    block_decoder *decode;
    half_block_decoder *decode_half;
    block_transcoder *transcode; /* null: the blocks are the same */
} block_format;

static const block_format block_formats[] = {
    [TEXTURE_BC1] = {DIO_TEXTURE_BC1, CHANNELS_RGBA, decode_bc1},
    [TEXTURE_BC2] = {DIO_TEXTURE_BC2, CHANNELS_RGBA, decode_bc2},
    [TEXTURE_BC3] = {DIO_TEXTURE_BC3, CHANNELS_RGBA, decode_bc3},
    [TEXTURE_BC4] = {DIO_TEXTURE_BC4, CHANNELS_R, decode_bc4},
    [TEXTURE_BC4_SIGNED] = {.decode = decode_bc4_signed},
    [TEXTURE_BC5] = {DIO_TEXTURE_BC5, CHANNELS_RG, decode_bc5},
    [TEXTURE_BC5_SIGNED] = {.decode = decode_bc5_signed},
    [TEXTURE_BC6H] = {DIO_TEXTURE_BC6H, CHANNELS_RGBA, NULL, decode_bc6h},
    [TEXTURE_BC6H_SIGNED] = {DIO_TEXTURE_BC6H_SIGNED, CHANNELS_RGBA, NULL, decode_bc6h_signed},
    [TEXTURE_BC7] = {DIO_TEXTURE_BC7, CHANNELS_RGBA, decode_bc7},
    [TEXTURE_UASTC] = {DIO_TEXTURE_BC7, CHANNELS_RGBA, decode_uastc, NULL, transcode_uastc},
    [TEXTURE_ETC1S] = {DIO_TEXTURE_BC7, CHANNELS_RGBA, decode_etc1s, NULL, transcode_etc1s},
    [TEXTURE_ETC1S_ALPHA] = {DIO_TEXTURE_BC7, CHANNELS_RGBA, decode_etc1s_alpha, NULL,
                             transcode_etc1s_alpha},
};

typedef struct reading {
    const texture_file *file;
    dio_texture_desc result; /* with at least one level */
    block_transcoder *transcode;
    uint8_t *decompressed[TEXTURE_MAX_LEVELS]; /* if the file is supercompressed */
    dio_error errors[TEXTURE_MAX_LEVELS];
} reading;

static dio_texture_format uncompressed_format(const texture_file *file) {
    return texture_file_has_floats(file) ? DIO_TEXTURE_RGBA16F : DIO_TEXTURE_RGBA8;
}

static bool is_swizzled(const texture_file *file) {
    static const char *const idle[] = {[CHANNELS_RGBA] = "rgba",
                                       [CHANNELS_RGB] = "rgb1",
                                       [CHANNELS_R] = "rrr1",
                                       [CHANNELS_RG] = "rg01",
                                       [CHANNELS_RG_IN_RA] = "rgba"};
    return file->swizzle[0] && !same_bytes(file->swizzle, "rgba", 4) &&
           !same_bytes(file->swizzle, idle[file->channels], 4);
}

/* Engines decode a lone level to make its mipmaps, so transcoding that would only add error. */
static block_format choose_format(const texture_file *file) {
    block_format how = block_formats[file->format];
    bool has_no_alpha = file->channels == CHANNELS_RGB;
    if (has_no_alpha && file->format == TEXTURE_BC1) how.kept = DIO_TEXTURE_BC1_OPAQUE;
    if (has_no_alpha && file->format == TEXTURE_UASTC) how.transcode = transcode_opaque_uastc;
    if (has_no_alpha && (file->format == TEXTURE_BC1 || file->format == TEXTURE_UASTC ||
                         texture_file_has_floats(file)))
        how.channels = CHANNELS_RGB;
    bool is_kept = texture_is_compressed(how.kept) && how.channels == file->channels &&
                   !is_swizzled(file) && !file->premultiplied && !file->right_to_left &&
                   !file->bottom_up && !(how.transcode && file->level_count == 1);
    return is_kept ? how : (block_format){uncompressed_format(file)};
}

typedef struct transcoding {
    block_transcoder *transcode;
    const uint8_t *in;
    size_t block_size;
    uint8_t *out;
} transcoding;

static void transcode_range(void *context, size_t begin, size_t end) {
    const transcoding job = *(const transcoding *)context;
    for (size_t i = begin; i < end; i++)
        job.transcode(job.in + i * job.block_size, job.out + 16 * i);
}

static void convert_level(const reading *work, const uint8_t *in, const dio_texture_desc *level) {
    enum { BLOCK_GRAIN = 4096 };
    const texture_file *file = work->file;
    const block_format *how = &block_formats[file->format];
    uint8_t *out = (uint8_t *)level->pixels;
    size_t block_size = texture_block_size(file->format);
    if (work->transcode) {
        parallel_for(level_size(level) / 16, BLOCK_GRAIN, transcode_range,
                     &(transcoding){work->transcode, in, block_size, out});
    } else if (texture_is_compressed(level->format)) {
        if (in != out) parallel_copy(out, in, level_size(level));
    } else {
        if (file->format < TEXTURE_BC1)
            decode_plain_texels(file, in, (size_t)level->width * level->height, out);
        else
            decode_blocks(&(block_picture){in, block_size, how->decode, how->decode_half,
                                           level->width, level->height, out});
        texture_apply_conventions(file, level);
    }
}

static bool decompress_level(reading *work, uint32_t i) {
    const texture_file *file = work->file;
    bool is_zlib = file->supercompression == SUPERCOMPRESSION_ZLIB;
    return (!is_zlib && file->supercompression != SUPERCOMPRESSION_ZSTANDARD) ||
           (is_zlib ? decompress_zlib
                    : decompress_zstandard)(file->levels[i], work->decompressed[i],
                                            texture_level_size(file, i), &work->errors[i]);
}

static void read_range(void *context, size_t begin, size_t end) {
    reading *work = context;
    for (uint32_t i = (uint32_t)begin; i < end; i++) {
        dio_texture_desc level = texture_level(&work->result, i);
        const uint8_t *in =
            work->decompressed[i] ? work->decompressed[i] : work->file->levels[i].data;
        if (decompress_level(work, i)) convert_level(work, in, &level);
    }
}

/* Blocks that keep their size are decompressed where they end up. Other data needs `scratch`. */
static bool make_room(reading *work, uint8_t **scratch) {
    const texture_file *file = work->file;
    if (file->supercompression == SUPERCOMPRESSION_NONE) return true;
    uint8_t *room = (uint8_t *)work->result.pixels;
    if (!texture_is_compressed(work->result.format) || file->format == TEXTURE_ETC1S) {
        size_t size = texture_level_size(file, 0);
        for (uint32_t i = 1; i < work->result.level_count; i++) size += texture_level_size(file, i);
        if (!(room = *scratch = dio_malloc(size))) return false;
    }
    for (uint32_t i = 0; i < work->result.level_count; room += texture_level_size(file, i++))
        work->decompressed[i] = room;
    return true;
}

static bool read_levels(reading *work, dio_error *error) {
    const texture_file *file = work->file;
    uint32_t count = work->result.level_count;
    uint8_t *scratch = NULL;
    if (!make_room(work, &scratch)) return error_no_memory(error);
    bool ok = file->supercompression != SUPERCOMPRESSION_BASIS_LZ ||
              basis_lz_decompress(file, count, work->decompressed, error);
    if (ok) parallel_for(count, texture_level_grain(file), read_range, work);
    dio_free(scratch);
    for (const dio_error *each = work->errors; ok && each < work->errors + count; each++)
        ok = each->code == DIO_OK || error_set(error, each->code, "%s", each->message);
    return ok;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written as the result's pixels */
bool texture_file_decode(const texture_file *file, uint8_t *out, dio_error *error) {
    reading work = {
        file,
        {file->width, file->height, out, .format = uncompressed_format(file), .level_count = 1}};
    return read_levels(&work, error);
}

bool texture_file_read(const texture_file *file, dio_texture_desc *out, dio_error *error) {
    block_format how = choose_format(file);
    reading work = {
        file,
        {file->width, file->height, .format = how.kept, .level_count = file->level_count},
        how.transcode};
    uint8_t *pixels = dio_malloc(dio_texture_size(&work.result));
    if (!pixels) return error_no_memory(error);
    work.result.pixels = pixels;
    if (!read_levels(&work, error)) return dio_free(pixels), false;
    *out = work.result;
    if (file->level_count == 1) out->level_count = 0;
    return true;
}
