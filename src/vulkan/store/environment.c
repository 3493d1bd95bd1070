/* A panorama with mipmaps; a smaller one whose levels are prefiltered for rising roughness; and its
 * irradiance. The last two leave out a small sun, which is shaded as a light. */
#include "base/parallel.h"
#include "geometry/mesh/packing.h"
#include "vulkan/store/sky_tree.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

enum { TEXEL_SIZE = 8, TEXEL_GRAIN = 1 << 16 };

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

/* Levels are averaged as floats, so that a sun too bright for a half still counts in full. */
static bool fill_panorama(queue *work, const image *target, panorama from, float gain) {
    size_t count = (size_t)from.width * from.height;
    uint32_t *halves = dio_malloc(count * TEXEL_SIZE);
    dio_rgb *floats = dio_malloc(count * sizeof(dio_rgb)), *next = floats;
    bool filled = (halves && floats) || device_out_of_memory(work->gpu);
    for (uint32_t level = 0; filled && level < target->levels; level++) {
        level_job job = {from,
                         MAX(target->width >> level, 1),
                         MAX(target->height >> level, 1),
                         level > 0 ? next : NULL,
                         halves,
                         gain};
        count = (size_t)job.width * job.height;
        parallel_for(count, TEXEL_GRAIN, shrink_range, &job);
        if (level > 0) from = (panorama){job.width, job.height, next}, next += count;
        filled = queue_upload_level(work, target, level, halves, TEXEL_SIZE);
    }
    dio_free(halves);
    dio_free(floats);
    return filled;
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

static bool prefilter(queue *work, const image *target, const sky_tree *tree) {
    void *halves = dio_malloc((size_t)target->width * target->height * TEXEL_SIZE);
    bool filled = halves || device_out_of_memory(work->gpu);
    for (uint32_t level = 0; filled && level < target->levels; level++) {
        float alpha = powf((float)(level + 1) / PREFILTERED_LEVELS, 2 * PREFILTER_CURVE);
        parallel_for(target->height >> level, 2, prefilter_rows,
                     &(gather_job){tree, target->width >> level, alpha, halves});
        filled = queue_upload_level(work, target, level, halves, TEXEL_SIZE);
    }
    dio_free(halves);
    return filled;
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

static bool store_irradiance(queue *work, buffer *target, const sky_tree *tree) {
    const size_t count = (size_t)IRRADIANCE_SIZE * IRRADIANCE_SIZE;
    float(*means)[4] = dio_calloc(count, sizeof *means);
    if (!means) return device_out_of_memory(work->gpu);
    parallel_for(count, 256, gather_irradiance, &(gather_job){tree, .out = means});
    bool sent = queue_upload_new(work, target, means, count * sizeof *means);
    dio_free(means);
    return sent;
}

static bool fill_images(queue *work, environment *sky, const dio_environment_desc *given) {
    sky_tree tree;
    if (!sky_tree_build(given, &tree)) return device_out_of_memory(work->gpu);
    glm_vec3_copy(tree.sun.direction.raw, sky->to_sun);
    glm_vec3_copy(tree.sun.light.raw, sky->sun);
    sky->sun_radius = tree.sun.radius;
    sky->scale = tree.scale;
    bool filled = fill_panorama(work, &sky->panorama, *given, 1 / tree.scale) &&
                  prefilter(work, &sky->prefiltered, &tree) &&
                  store_irradiance(work, &sky->irradiance, &tree);
    dio_free(tree.cells);
    return filled;
}

bool store_environment(store *scene, const dio_packet *packet) {
    const VkImageLayout writing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                        reading = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const VkFormat format = VK_FORMAT_R16G16B16A16_SFLOAT;
    if (packet->environments.count == 0) return true;
    const dio_packet_environment *change = dio_packet_at(packet, packet->environments.offset);
    queue *work = scene->shaders->work;
    environment *sky = &scene->sky;
    queue_retire_image(work, &sky->panorama);
    queue_retire_image(work, &sky->prefiltered);
    queue_retire(work, &sky->irradiance);
    if (change->width == 0) return true;

    /* Frames in flight may still read the old descriptors. */
    if (!queue_wait(work, work->serial) || !store_sampler(scene, PANORAMA_SAMPLER) ||
        !image_create(&work->memory, change->width, change->height, ALL_LEVELS, format,
                      &sky->panorama) ||
        !image_create(&work->memory, PREFILTERED_WIDTH, PREFILTERED_WIDTH / 2, PREFILTERED_LEVELS,
                      format, &sky->prefiltered))
        return false;
    pipelines_set_image(scene->shaders, PANORAMA_IMAGE, sky->panorama.view);
    pipelines_set_image(scene->shaders, PREFILTERED_IMAGE, sky->prefiltered.view);
    queue_change_layout(work, sky->panorama.handle, VK_IMAGE_LAYOUT_UNDEFINED, writing);
    queue_change_layout(work, sky->prefiltered.handle, VK_IMAGE_LAYOUT_UNDEFINED, writing);
    if (!fill_images(
            work, sky,
            &(panorama){change->width, change->height, dio_packet_at(packet, change->pixels)}))
        return false;
    queue_change_layout(work, sky->panorama.handle, writing, reading);
    queue_change_layout(work, sky->prefiltered.handle, writing, reading);
    return true;
}
