#include "texture/bleed.h"

#include "base/parallel.h"

typedef struct bleeding {
    dio_texture_desc level, coarser; /* the last level has no pixels in `coarser` */
} bleeding;

static const uint8_t *texel_near(const dio_texture_desc *level, int64_t x, int64_t y) {
    x = MIN(MAX(x, 0), (int64_t)level->width - 1);
    y = MIN(MAX(y, 0), (int64_t)level->height - 1);
    return level->pixels + 4 * (y * level->width + x);
}

/* It reads no colour of this level's clear texels, which other threads are writing. */
static void bleed_texel(const bleeding *job, int64_t x, int64_t y, uint8_t *out) {
    uint32_t sums[3] = {0}, total = 0;
    for (int i = 0; i < 9; i++) {
        const uint8_t *near = texel_near(&job->level, x + i % 3 - 1, y + i / 3 - 1);
        if (near[3] == 0) continue;
        total += near[3];
        for (int c = 0; c < 3; c++) sums[c] += (uint32_t)near[3] * near[c];
    }
    if (total > 0)
        for (int c = 0; c < 3; c++) out[c] = (uint8_t)((sums[c] + total / 2) / total);
    else if (job->coarser.pixels)
        memcpy(out, texel_near(&job->coarser, x / 2, y / 2), 3);
}

static void bleed_rows(void *context, size_t begin, size_t end) {
    const bleeding *job = context;
    uint8_t *texel = (uint8_t *)texel_near(&job->level, 0, (int64_t)begin);
    for (size_t y = begin; y < end; y++)
        for (uint32_t x = 0; x < job->level.width; x++, texel += 4)
            if (texel[3] == 0) bleed_texel(job, x, (int64_t)y, texel);
}

void texture_bleed(const dio_texture_desc *texture) {
    enum { TEXEL_GRAIN = 1 << 16 };
    bleeding job = {0};
    for (uint32_t i = MAX(texture->level_count, 1); i-- > 0; job.coarser = job.level) {
        job.level = texture_level(texture, i);
        parallel_for(job.level.height, DIVIDE_UP(TEXEL_GRAIN, job.level.width), bleed_rows, &job);
    }
}
