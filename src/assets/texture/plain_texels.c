#include "assets/texture/plain_texels.h"

#include "base/half.h"
#include "base/parallel.h"

typedef struct texel_job {
    texture_format format;
    texel_layout layout;
    const uint8_t *in;
    uint8_t *out;
} texel_job;

static void widen_masked(void *context, size_t begin, size_t end) {
    const texel_job job = *(const texel_job *)context;
    const uint32_t *masks = job.layout.masks;
    uint8_t widened[4][256] = {[3] = {255}};
    int shifts[4] = {0};
    for (int c = 0; c < 4; c++) {
        if (!masks[c]) continue;
        shifts[c] = __builtin_ctz(masks[c]);
        uint32_t largest = masks[c] >> shifts[c];
        for (uint32_t i = 0; i <= largest; i++)
            widened[c][i] = (uint8_t)((i * 255 + largest / 2) / largest);
    }
    const uint8_t *in = job.in + begin * job.layout.size;
    for (size_t i = 4 * begin; i < 4 * end; i += 4) {
        uint32_t texel = 0;
        for (uint32_t byte = 0; byte < job.layout.size; byte++)
            texel |= (uint32_t)*in++ << 8 * byte;
        for (int c = 0; c < 4; c++) job.out[i + c] = widened[c][(texel & masks[c]) >> shifts[c]];
    }
}

static uint16_t finite_half(uint32_t half) {
    uint32_t magnitude = half & (HALF_SIGN - 1);
    return (uint16_t)(magnitude < HALF_INFINITY ? half : magnitude == HALF_INFINITY ? half - 1 : 0);
}

static void read_halves(const texel_job *job, const uint8_t *in, uint16_t out[4]) {
    if (job->format == TEXTURE_HALVES) {
        for (size_t c = 0; c < job->layout.size / 2; c++)
            out[c] = finite_half(load_le16(in + 2 * c));
    } else if (job->format == TEXTURE_FLOATS) {
        for (size_t c = 0; c < job->layout.size / 4; c++) {
            float value;
            memcpy(&value, in + 4 * c, sizeof value);
            out[c] = isnan(value) ? 0 : half_of_float(value);
        }
    } else if (job->format == TEXTURE_B10G11R11) { /* halves with no sign and short fractions */
        uint32_t texel = load_le32(in);
        out[0] = finite_half((texel & 0x7FF) << 4);
        out[1] = finite_half((texel >> 11 & 0x7FF) << 4);
        out[2] = finite_half(texel >> 22 << 5);
    } else {
        uint32_t texel = load_le32(in);
        float scale = (float)(1u << (texel >> 27)) * 0x1p-24f;
        for (int c = 0; c < 3; c++) out[c] = half_of_float((float)(texel >> 9 * c & 0x1FF) * scale);
    }
}

static void widen_floats(void *context, size_t begin, size_t end) {
    const texel_job job = *(const texel_job *)context;
    uint16_t *out = (void *)job.out;
    if (job.format == TEXTURE_HALVES && job.layout.size == 4 * sizeof *out) { /* this vectorises */
        memcpy(out + 4 * begin, job.in + 8 * begin, 8 * (end - begin));
        for (size_t i = 4 * begin; i < 4 * end; i++) out[i] = finite_half(out[i]);
        return;
    }
    for (size_t i = begin; i < end; i++) {
        memcpy(out + 4 * i, (const uint16_t[]){0, 0, 0, HALF_ONE}, 4 * sizeof *out);
        read_halves(&job, job.in + i * job.layout.size, out + 4 * i);
    }
}

void decode_plain_texels(const texture_file *file, const uint8_t *in, size_t count, uint8_t *out) {
    enum { TEXEL_GRAIN = 1 << 17 };
    static const texel_layout rgba = {4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
    if (same_bytes(&file->layout, &rgba, sizeof rgba))
        parallel_copy(out, in, 4 * count);
    else
        parallel_for(count, TEXEL_GRAIN,
                     file->format == TEXTURE_PLAIN ? widen_masked : widen_floats,
                     &(texel_job){file->format, file->layout, in, out});
}
