/* A panorama with mipmaps, and a smaller one whose levels are blurred for rising roughness. */
#include "base/system.h"
#include "geometry/packing.h"
#include "shaders.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

enum { TEXEL_SIZE = 8, TEXEL_GRAIN = 1 << 16 };

typedef struct panorama {
    uint32_t width, height;
    const dio_rgb *pixels;
} panorama;

typedef struct level_job {
    panorama from;
    uint32_t width, height;
    dio_rgb *floats;
    uint32_t *halves;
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
        job->halves[2 * i] = pack_halves(mean.r, mean.g);
        job->halves[2 * i + 1] = pack_halves(mean.b, 1);
    }
}

/* Levels are averaged as floats, so that a sun too bright for a half still counts in full. */
static bool fill_panorama(queue *work, const image *target, panorama from) {
    size_t count = (size_t)from.width * from.height;
    uint32_t *halves = dio_malloc(count * TEXEL_SIZE);
    dio_rgb *floats = dio_malloc(count * sizeof(dio_rgb)), *next = floats;
    bool filled = (halves && floats) || device_out_of_memory(work->gpu);
    for (uint32_t level = 0; filled && level < target->levels; level++) {
        level_job job = {from, MAX(target->width >> level, 1), MAX(target->height >> level, 1),
                         level > 0 ? next : NULL, halves};
        count = (size_t)job.width * job.height;
        parallel_for(count, TEXEL_GRAIN, shrink_range, &job);
        if (level > 0) from = (panorama){job.width, job.height, next}, next += count;
        filled = queue_upload_level(work, target, level, halves, TEXEL_SIZE);
    }
    dio_free(halves);
    dio_free(floats);
    return filled;
}

static bool prefilter(store *scene, uint32_t sampler) {
    queue *work = scene->shaders->work;
    const image *target = &scene->sky.prefiltered;
    buffer blurred;
    if (!buffer_create(&work->memory, MEMORY_DEVICE,
                       (size_t)target->width * target->height * TEXEL_SIZE, &blurred))
        return false;
    bool bound = true;
    for (uint32_t level = 0; bound && level < target->levels; level++) {
        gpu_prefilter job = {blurred.address, level, sampler};
        bound = pipelines_bind(scene->shaders, (program){&shader_prefilter_comp}, &job, sizeof job);
        uint32_t width = target->width >> level, height = target->height >> level;
        if (bound) pipelines_dispatch(scene->shaders, DIVIDE_UP(width * height, SMALL_GROUP));
        queue_barrier(work);
        queue_copy_to_level(work, &blurred, target, level, 0, height);
        queue_barrier(work);
    }
    queue_retire(work, &blurred);
    return bound;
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
    if (!fill_panorama(
            work, &sky->panorama,
            (panorama){change->width, change->height, dio_packet_at(packet, change->pixels)}))
        return false;
    queue_change_layout(work, sky->panorama.handle, writing, reading);
    queue_change_layout(work, sky->prefiltered.handle, VK_IMAGE_LAYOUT_UNDEFINED, writing);
    if (!prefilter(scene, sampler_number(PANORAMA_SAMPLER))) return false;
    queue_change_layout(work, sky->prefiltered.handle, writing, reading);
    return true;
}
