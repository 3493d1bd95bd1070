/* The finest level of a KTX2 or DDS file, decoded to 8-bit RGBA. */
#include "assets/decompress.h"
#include "assets/image.h"
#include "assets/texture/basis_lz.h"
#include "assets/texture/conventions.h"
#include "base/array.h"
#include "base/error.h"
#include "texture/decode.h"

#include <diorama/memory.h>

static void decode_plain(texel_layout layout, const uint8_t *in, const dio_image *image) {
    static const texel_layout rgba = {4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
    size_t size = image_byte_count(image);
    if (same_bytes(&layout, &rgba, sizeof rgba)) {
        memcpy(image->pixels, in, size);
        return;
    }
    uint8_t widened[4][256] = {[3] = {255}}, *out = image->pixels;
    int shifts[4] = {0};
    for (int c = 0; c < 4; c++) {
        if (!layout.masks[c]) continue;
        shifts[c] = __builtin_ctz(layout.masks[c]);
        uint32_t largest = layout.masks[c] >> shifts[c];
        for (uint32_t i = 1; i <= largest; i++)
            widened[c][i] = (uint8_t)((i * 255 + largest / 2) / largest);
        widened[c][0] = 0;
    }
    for (size_t i = 0; i < size; i += 4) {
        uint32_t texel = 0;
        for (uint32_t byte = 0; byte < layout.size; byte++) texel |= (uint32_t)*in++ << 8 * byte;
        for (int c = 0; c < 4; c++) out[i + c] = widened[c][(texel & layout.masks[c]) >> shifts[c]];
    }
}

static block_decoder *const decoders[] = {
    [TEXTURE_BC1] = decode_bc1,
    [TEXTURE_BC2] = decode_bc2,
    [TEXTURE_BC3] = decode_bc3,
    [TEXTURE_BC4] = decode_bc4,
    [TEXTURE_BC4_SIGNED] = decode_bc4_signed,
    [TEXTURE_BC5] = decode_bc5,
    [TEXTURE_BC5_SIGNED] = decode_bc5_signed,
    [TEXTURE_BC7] = decode_bc7,
    [TEXTURE_UASTC] = decode_uastc,
    [TEXTURE_ETC1S] = decode_etc1s,
    [TEXTURE_ETC1S_ALPHA] = decode_etc1s_alpha,
};

static void decode_texels(const texture_file *file, const uint8_t *data, const dio_image *image) {
    if (file->format == TEXTURE_PLAIN)
        decode_plain(file->layout, data, image);
    else
        decode_blocks(&(block_picture){data, texture_block_size(file->format),
                                       decoders[file->format], NULL, image->width, image->height,
                                       image->pixels});
    texture_apply_conventions(file, image);
}

static bool decompress(const texture_file *file, uint8_t *out, size_t size, dio_error *error) {
    switch (file->supercompression) {
    case SUPERCOMPRESSION_BASIS_LZ: return basis_lz_decompress(file, 0, out, error);
    case SUPERCOMPRESSION_ZLIB: return decompress_zlib(file->levels[0], out, size, error);
    default: return decompress_zstandard(file->levels[0], out, size, error);
    }
}

static bool measure_or_decode(const texture_file *file, dio_image *image, dio_error *error) {
    image->width = file->width;
    image->height = file->height;
    if (!image->pixels) return true;
    if (file->supercompression == SUPERCOMPRESSION_NONE) {
        decode_texels(file, file->levels[0].data, image);
        return true;
    }
    size_t size = texture_level_size(file, 0);
    uint8_t *data = dio_malloc(size);
    if (!data) return error_no_memory(error);
    bool ok = decompress(file, data, size, error);
    if (ok) decode_texels(file, data, image);
    dio_free(data);
    return ok;
}

bool image_read_ktx2(byte_span file, dio_image *image, dio_error *error) {
    texture_file parsed;
    return ktx2_parse(file, &parsed, error) && measure_or_decode(&parsed, image, error);
}

bool image_read_dds(byte_span file, dio_image *image, dio_error *error) {
    texture_file parsed;
    return dds_parse(file, &parsed, error) && measure_or_decode(&parsed, image, error);
}
