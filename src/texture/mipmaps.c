#include "texture/mipmaps.h"

#include "base/half.h"
#include "base/parallel.h"
#include "texture/decode.h"

#include <diorama/memory.h>

#include <pthread.h>

enum { TEXEL_GRAIN = 1 << 16, ENCODE_STEPS = 1 << 14 };

/* Between a colour channel's codes and linear values from 0 to ENCODE_STEPS. */
typedef struct texel_codec {
    float decode[UINT8_MAX + 1];
    uint8_t encode[ENCODE_STEPS + 1];
} texel_codec;

static texel_codec codecs[2]; /* sRGB, and linear */

static void fill_codecs(void) {
    for (texel_codec *codec = codecs; codec < codecs + 2; codec++) {
        const float *linear = linear_of_bytes(codec > codecs);
        for (uint32_t code = 0; code <= UINT8_MAX; code++)
            codec->decode[code] = linear[code] * ENCODE_STEPS;
        for (uint32_t step = 0, code = 0; step <= ENCODE_STEPS; step++) {
            while (code < UINT8_MAX &&
                   (float)(2 * step) > codec->decode[code] + codec->decode[code + 1])
                code++;
            codec->encode[step] = (uint8_t)code;
        }
    }
}

static const texel_codec *codec_of(const dio_texture_desc *level) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_codecs);
    return &codecs[level->linear];
}

static uint8_t encode(const texel_codec *codec, float value) {
    return codec->encode[(uint32_t)(value + 0.5f)];
}

uint8_t srgb_of_linear(float value) {
    return encode(codec_of(&(dio_texture_desc){0}), (value > 0 ? MIN(value, 1) : 0) * ENCODE_STEPS);
}

typedef struct filter_job {
    const texel_codec *codec;
    dio_texture_desc from;
    uint32_t width; /* of the result */
    uint8_t *out;
    bool by_coverage;
} filter_job;

static void premultiply_range(void *context, size_t begin, size_t end) {
    filter_job job = *(const filter_job *)context;
    for (size_t i = 4 * begin; i < 4 * end; i += 4) {
        const uint8_t *texel = job.from.pixels + i;
        for (size_t c = 0; c < 3; c++)
            job.out[i + c] = encode(job.codec, job.codec->decode[texel[c]] * (float)texel[3] / 255);
        job.out[i + 3] = texel[3];
    }
}

/* `out` may be the level's own pixels. */
static dio_texture_desc level_premultiply(dio_texture_desc level, uint8_t *out) {
    parallel_for((size_t)level.width * level.height, TEXEL_GRAIN, premultiply_range,
                 &(filter_job){codec_of(&level), level, .out = out});
    level.pixels = out;
    return level;
}

/* The share that each texel from 2 * `index` on has in the smaller level's texel `index`. */
typedef struct taps {
    uint32_t count;
    float weights[3];
} taps;

static taps taps_at(uint32_t index, uint32_t size) {
    if (size == 1) return (taps){1, {1}};
    if (size % 2 == 0) return (taps){2, {0.5f, 0.5f}};
    uint32_t half = size / 2;
    float each = 1 / (float)size;
    return (taps){3, {(float)(half - index) * each, (float)half * each, (float)(index + 1) * each}};
}

static uint8_t to_byte(float share) {
    /* NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lrintf is a call */
    return (uint8_t)(share * UINT8_MAX + 0.5f);
}

static void put_texel(const filter_job *job, size_t index, const float values[4]) {
    for (size_t c = 0; c < 4; c++) {
        uint16_t half = half_of_float(values[c]);
        if (job->from.format == DIO_TEXTURE_RGBA16F)
            memcpy(job->out + sizeof half * (4 * index + c), &half, sizeof half);
        else
            job->out[4 * index + c] = c < 3 ? encode(job->codec, values[c]) : to_byte(values[c]);
    }
}

static void halve_texel(const filter_job *job, uint32_t x, uint32_t y, taps down) {
    taps across = taps_at(x, job->from.width);
    float sum[4] = {0}, covered[3] = {0};
    for (uint32_t row = 0; row < down.count; row++) {
        size_t first = (size_t)(2 * y + row) * job->from.width + 2 * x;
        for (uint32_t column = 0; column < across.count; column++) {
            dio_rgba texel = level_texel(&job->from, job->codec->decode, first + column);
            float values[4] = {texel.r, texel.g, texel.b, texel.a};
            float weight = down.weights[row] * across.weights[column];
            for (int c = 0; c < 4; c++) sum[c] += weight * values[c];
            for (int c = 0; c < 3; c++) covered[c] += weight * texel.a * values[c];
        }
    }
    for (int c = 0; job->by_coverage && sum[3] > 0 && c < 3; c++) sum[c] = covered[c] / sum[3];
    put_texel(job, (size_t)y * job->width + x, sum);
}

/* Nearly every texture is RGBA8 with even sides. */
static void halve_even_row(const filter_job *job, size_t y) {
    const size_t pitch = 4 * (size_t)job->from.width;
    const uint8_t *top = job->from.pixels + 2 * y * pitch, *bottom = top + pitch;
    const float *decode = job->codec->decode;
    uint8_t *out = job->out + y * pitch / 2;
    for (const uint8_t *end = bottom; top < end; top += 8, bottom += 8, out += 4) {
        for (int c = 0; c < 3; c++)
            out[c] = encode(job->codec, (decode[top[c]] + decode[top[c + 4]] + decode[bottom[c]] +
                                         decode[bottom[c + 4]]) /
                                            4);
        out[3] = (uint8_t)((top[3] + top[7] + bottom[3] + bottom[7] + 2) / 4);
    }
}

static void halve_rows(void *context, size_t begin, size_t end) {
    filter_job job = *(const filter_job *)context;
    bool is_usual = !job.by_coverage && job.from.format == DIO_TEXTURE_RGBA8 &&
                    (job.from.width | job.from.height) % 2 == 0;
    for (uint32_t y = (uint32_t)begin; y < end; y++) {
        if (is_usual) halve_even_row(&job, y);
        for (uint32_t x = 0; !is_usual && x < job.width; x++)
            halve_texel(&job, x, y, taps_at(y, job.from.height));
    }
}

static dio_texture_desc halve(const dio_texture_desc *level, bool by_coverage, uint8_t *out) {
    dio_texture_desc half = texture_level(level, 1);
    parallel_for(half.height, DIVIDE_UP(TEXEL_GRAIN, half.width), halve_rows,
                 &(filter_job){codec_of(level), *level, half.width, out, by_coverage});
    half.pixels = out;
    return half;
}

dio_texture_desc level_halve(const dio_texture_desc *level, uint8_t *out) {
    return halve(level, false, out);
}

dio_texture_desc level_halve_by_coverage(const dio_texture_desc *level, uint8_t *out) {
    return halve(level, true, out);
}

/* Vulkan has no sRGB forms of BC4 and BC5. */
bool texture_needs_decoding(const dio_texture_desc *texture) {
    bool is_rgtc = texture->format == DIO_TEXTURE_BC4 || texture->format == DIO_TEXTURE_BC5;
    return texture_is_compressed(texture->format) &&
           (texture->level_count == 0 || (is_rgtc && !texture->linear));
}

bool texture_can_premultiply(const dio_texture_desc *texture, bool decoded) {
    dio_texture_format format = texture->format;
    if (format != DIO_TEXTURE_RGBA8)
        return decoded && (format == DIO_TEXTURE_BC2 || format == DIO_TEXTURE_BC3 ||
                           format == DIO_TEXTURE_BC7);
    uint8_t common = UINT8_MAX;
    for (size_t i = 3, size = dio_texture_size(texture); i < size; i += 4)
        common &= texture->pixels[i];
    return common < UINT8_MAX;
}

dio_texture_desc mip_chain_shape(const dio_texture_desc *texture, bool decoded) {
    uint32_t full = texture_full_level_count(texture->width, texture->height);
    return (dio_texture_desc){texture->width, texture->height, .linear = texture->linear,
                              .format = decoded ? decoded_format(texture->format) : texture->format,
                              .level_count = texture->level_count ? texture->level_count : full};
}

bool mip_chain_build(const dio_texture_desc *texture, bool decoded, bool premultiplied,
                     mip_chain *out) {
    decoded &= texture_is_compressed(texture->format);
    /* BC1's clear texels are black. */
    *out = (mip_chain){mip_chain_shape(texture, decoded),
                       premultiplied || texture->format == DIO_TEXTURE_BC1};
    size_t kept = decoded || premultiplied ? 0 : dio_texture_size(texture);
    size_t size = dio_texture_size(&out->shape) - kept;
    uint8_t *next = out->memory = dio_malloc(MAX(size, 1));
    if (!next) return false;
    dio_texture_desc level = {0};
    for (uint32_t i = 0; i < out->shape.level_count; i++) {
        bool is_given = i < MAX(texture->level_count, 1);
        level = is_given ? texture_level(texture, i) : level_halve(&level, next);
        if (is_given && decoded) level = level_decode(&level, next);
        if (is_given && premultiplied) level = level_premultiply(level, next);
        out->levels[i] = level.pixels;
        if (!is_given || kept == 0) next += level_size(&level);
    }
    return true;
}
