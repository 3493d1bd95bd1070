#include "panorama/prefilter.h"

#include "base/blob.h"
#include "base/parallel.h"
#include "geometry/mesh/packing.h"
#include "panorama/sky_tree.h"

#include <diorama/memory.h>

enum { TEXEL_GRAIN = 1 << 16 };

typedef dio_environment_desc panorama;

typedef struct level_job {
    panorama from;
    uint32_t width, height;
    dio_rgb *floats;
    uint32_t *halves;
    float gain;
} level_job;

/* Rows count by their solid angle, or what is near a pole would grow brighter with each level. */
static dio_rgb box_mean(panorama from, size_t x0, size_t x1, size_t y0, size_t y1) {
    dio_rgb sum = {0};
    float shares = 0;
    for (size_t y = y0; y < y1; y++) {
        float share =
            y1 - y0 > 1 ? sinf((float)DIO_PI * ((float)y + 0.5f) / (float)from.height) : 1;
        shares += share * (float)(x1 - x0);
        for (const dio_rgb *at = from.pixels + y * from.width + x0;
             at < from.pixels + y * from.width + x1; at++)
            sum = (dio_rgb){sum.r + at->r * share, sum.g + at->g * share, sum.b + at->b * share};
    }
    return (dio_rgb){sum.r / shares, sum.g / shares, sum.b / shares};
}

static void shrink_range(void *context, size_t begin, size_t end) {
    const level_job *job = context;
    for (size_t i = begin; i < end; i++) {
        size_t x = i % job->width, y = i / job->width, across = job->from.width,
               down = job->from.height;
        dio_rgb mean = box_mean(job->from, x * across / job->width, (x + 1) * across / job->width,
                                y * down / job->height, (y + 1) * down / job->height);
        if (job->floats) job->floats[i] = mean;
        job->halves[2 * i] = pack_halves(mean.r * job->gain, mean.g * job->gain);
        job->halves[2 * i + 1] = pack_halves(mean.b * job->gain, 1);
    }
}

static bool allocate_chain(uint32_t width, uint32_t height, uint32_t level_count, mip_chain *out) {
    dio_texture_desc shape = {width, height, .format = DIO_TEXTURE_RGBA16F,
                              .level_count = level_count};
    *out = (mip_chain){shape, .memory = dio_malloc(dio_texture_size(&shape))};
    shape.pixels = out->memory;
    for (uint32_t i = 0; i < level_count; i++) out->levels[i] = texture_level(&shape, i).pixels;
    return out->memory != NULL;
}

/* Levels are averaged as floats, so that a sun too bright for a half still counts in full. */
static bool make_mipmaps(panorama from, float gain, mip_chain *out) {
    uint32_t level_count = texture_full_level_count(from.width, from.height);
    dio_rgb *floats = dio_malloc((size_t)from.width * from.height * sizeof *floats), *next = floats;
    bool allocated = floats && allocate_chain(from.width, from.height, level_count, out);
    for (uint32_t i = 0; allocated && i < level_count; i++) {
        dio_texture_desc level = mip_chain_level(out, i);
        size_t count = (size_t)level.width * level.height;
        parallel_for(count, TEXEL_GRAIN, shrink_range,
                     &(level_job){from, level.width, level.height, i > 0 ? next : NULL,
                                  (uint32_t *)level.pixels, gain});
        if (i > 0) from = (panorama){level.width, level.height, next}, next += count;
    }
    dio_free(floats);
    return allocated;
}

typedef struct gather_job {
    const sky_tree *tree;
    uint32_t width;
    float alpha;
    void *out;
} gather_job;

/* The first and last rows stand for the poles, so that a level floor gets one colour. */
static void prefilter_rows(void *context, size_t begin, size_t end) {
    const gather_job *job = context;
    size_t width = job->width, height = width / 2;
    for (size_t y = begin; y < end; y++) {
        bool is_pole = y == 0 || y + 1 == height;
        double v = is_pole ? y > 0 : ((double)y + 0.5) / (double)height;
        vec3s mean = {0};
        for (size_t x = 0; x < width; x++) {
            vec3s direction = panorama_direction(((double)x + 0.5) / (double)width, v);
            if (x == 0 || !is_pole) mean = sky_tree_gather(job->tree, direction, job->alpha);
            uint32_t *texel = (uint32_t *)job->out + 2 * (y * width + x);
            texel[0] = pack_halves(mean.r, mean.g);
            texel[1] = pack_halves(mean.b, 1);
        }
    }
}

static bool prefilter(const sky_tree *tree, mip_chain *out) {
    if (!allocate_chain(PREFILTERED_WIDTH, PREFILTERED_WIDTH / 2, PREFILTERED_LEVELS, out))
        return false;
    for (uint32_t i = 0; i < PREFILTERED_LEVELS && !work_is_cancelled(); i++) {
        dio_texture_desc level = mip_chain_level(out, i);
        float alpha = powf((float)(i + 1) / PREFILTERED_LEVELS, 2 * PREFILTER_CURVE);
        parallel_for(level.height, 2, prefilter_rows,
                     &(gather_job){tree, level.width, alpha, (void *)level.pixels});
    }
    return !work_is_cancelled();
}

static void gather_irradiance(void *context, size_t begin, size_t end) {
    const gather_job *job = context;
    for (size_t i = begin; i < end; i++) {
        const int half = IRRADIANCE_SIZE / 2;
        int x = (int)(i % IRRADIANCE_SIZE) - half, y = (int)(i / IRRADIANCE_SIZE) - half;
        uint32_t packed = (uint16_t)(x * INT16_MAX / half) | (uint32_t)(y * INT16_MAX / half) << 16;
        vec3s mean = sky_tree_gather(job->tree, unpack_direction(packed), 1);
        memcpy((float *)job->out + 4 * i, mean.raw, sizeof mean.raw);
    }
}

static void free_chains(void *blob) {
    prepared_panorama *prepared = blob;
    dio_free(prepared->whole.memory);
    dio_free(prepared->prefiltered.memory);
}

static bool fill(prepared_panorama *made, const panorama *given, const sky_tree *tree) {
    made->light = (panorama_light){.sun_radius = tree->sun.radius, .scale = tree->scale};
    memcpy(made->light.to_sun, tree->sun.direction.raw, sizeof made->light.to_sun);
    memcpy(made->light.sun, tree->sun.light.raw, sizeof made->light.sun);
    parallel_for(COUNT_OF(made->irradiance), 256, gather_irradiance,
                 &(gather_job){tree, .out = made->irradiance});
    return make_mipmaps(*given, 1 / tree->scale, &made->whole) &&
           prefilter(tree, &made->prefiltered);
}

const prepared_panorama *panorama_prepare(const panorama *given) {
    sky_tree tree;
    if (!sky_tree_build(given, &tree)) return NULL;
    prepared_panorama *made = blob_create(sizeof *made, free_chains);
    bool filled = made && fill(memset(made, 0, sizeof *made), given, &tree);
    dio_free(tree.cells);
    return filled ? made : (blob_release(made), NULL);
}
