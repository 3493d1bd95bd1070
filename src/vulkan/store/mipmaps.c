#include "vulkan/store/mipmaps.h"

#include "base/array.h"
#include "base/parallel.h"

#include <diorama/base.h>

enum { TEXEL_GRAIN = 1 << 16 };

void texel_codec_init(texel_codec *codec, bool linear) {
    for (uint32_t code = 0; code < 256; code++)
        codec->decode[code] = (linear ? (float)code / 255 : dio_srgb(code).b) * ENCODE_STEPS;
    for (uint32_t step = 0, code = 0; step <= ENCODE_STEPS; step++) {
        while (code < 255 && (float)(2 * step) > codec->decode[code] + codec->decode[code + 1])
            code++;
        codec->encode[step] = (uint8_t)code;
    }
}

static uint8_t encode(const texel_codec *codec, float value) {
    return codec->encode[(uint32_t)(value + 0.5f)];
}

bool texels_have_transparency(texels picture) {
    uint8_t common = 255;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
        common &= picture.pixels[4 * i + 3];
    return common < 255;
}

typedef struct filter_job {
    const texel_codec *codec;
    texels from, to;
    uint8_t *out;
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

texels texels_premultiply(const texel_codec *codec, texels picture, uint8_t *out) {
    parallel_for((size_t)picture.width * picture.height, TEXEL_GRAIN, premultiply_range,
                 &(filter_job){.codec = codec, .from = picture, .out = out});
    return (texels){picture.width, picture.height, out};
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

static void halve_texel(const filter_job *job, uint32_t x, uint32_t y, taps down) {
    taps across = taps_at(x, job->from.width);
    const float *decode = job->codec->decode;
    float sum[4] = {0};
    for (uint32_t row = 0; row < down.count; row++) {
        const uint8_t *texel =
            job->from.pixels + 4 * ((size_t)(2 * y + row) * job->from.width + 2 * x);
        for (uint32_t column = 0; column < across.count; column++, texel += 4) {
            float values[4] = {decode[texel[0]], decode[texel[1]], decode[texel[2]], texel[3]};
            for (int c = 0; c < 4; c++)
                sum[c] += down.weights[row] * across.weights[column] * values[c];
        }
    }
    uint8_t *out = job->out + 4 * ((size_t)y * job->to.width + x);
    for (int c = 0; c < 3; c++) out[c] = encode(job->codec, sum[c]);
    out[3] = (uint8_t)(sum[3] + 0.5f);
}

static void halve_rows(void *context, size_t begin, size_t end) {
    filter_job job = *(const filter_job *)context;
    for (uint32_t y = (uint32_t)begin; y < end; y++)
        for (uint32_t x = 0; x < job.to.width; x++)
            halve_texel(&job, x, y, taps_at(y, job.from.height));
}

texels texels_halve(const texel_codec *codec, texels picture, uint8_t *out) {
    texels half = {MAX(picture.width / 2, 1), MAX(picture.height / 2, 1), out};
    parallel_for(half.height, DIVIDE_UP(TEXEL_GRAIN, half.width), halve_rows,
                 &(filter_job){codec, picture, half, out});
    return half;
}
