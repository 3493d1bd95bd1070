/* Where each of a view's buffers goes among the values that shaders read. */
#include "vulkan/frame.h"

#include <inttypes.h>

#define AT(field) offsetof(gpu_frame, field)

/* Zero for those that only passes refer to. */
static const size_t address_offsets[VIEW_BUFFER_COUNT] = {
    [VIEW_COUNTERS] = AT(counters),
    [VIEW_CHOICES] = AT(choices),
    [VIEW_GROUP_SLOTS] = AT(group_slots),
    [VIEW_DEFERRED_OBJECTS] = AT(deferred_objects),
    [VIEW_EXPANSIONS] = AT(expansions),
    [VIEW_SLOTS] = AT(slots),
    [VIEW_DRAWS] = AT(draws),
    [VIEW_BLENDED_MESHLETS] = AT(blended_meshlets),
    [VIEW_DEFERRED_MESHLETS] = AT(deferred_meshlets),
    [VIEW_LARGE_TRIANGLES] = AT(large_triangles),
    [VIEW_POSE_ROWS] = AT(posing.rows),
    [VIEW_EXACT_POSES] = AT(posing.exact),
    [VIEW_POSE_SCRATCH] = AT(posing.scratch),
    [VIEW_KEPT_ROWS] = AT(posing.kept_rows),
    [VIEW_PAST_KEPT_ROWS] = AT(posing.past_kept_rows),
    [VIEW_BINS] = AT(blending.bins),
    [VIEW_BLEND_ENTRIES] = AT(blending.entries),
    [VIEW_LAMPS] = AT(lamps),
    [VIEW_LAMP_MASKS] = AT(lamp_masks),
    [VIEW_SHADOW_MAPS] = AT(shadow_maps.maps),
    [VIEW_SHADOW_DEPTHS] = AT(shadow_maps.depths),
    [VIEW_COARSE_DEPTHS] = AT(shadow_maps.coarse_depths),
    [VIEW_KEYS] = AT(keys),
    [VIEW_PICK_KEYS] = AT(pick_keys),
    [VIEW_OUTLINE_KEYS] = AT(outline_keys),
    [VIEW_LIGHT] = AT(light),
    [VIEW_COMPOSED] = AT(composed),
    [VIEW_OVERLAY] = AT(overlay),
    [VIEW_LAYER_KEYS] = AT(layer_keys),
    [VIEW_BACKDROPS] = AT(backdrops),
    [VIEW_HISTORY] = AT(history),
    [VIEW_NEXT_HISTORY] = AT(next_history),
    [VIEW_SUMS] = AT(sums),
    [VIEW_PICTURE] = AT(picture),
    [VIEW_PYRAMID] = AT(pyramid),
    [VIEW_BLURS] = AT(blurs),
    [VIEW_AMBIENT] = AT(ambient)};

static bool provide_timers(frame *f) {
    const device *gpu = &f->owner->gpu;
    f->timed = f->timed && gpu->timestamp_bits > 0;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = DIO_MAX_PASSES + 1};
    return f->view->timers || !f->timed ||
           device_check(gpu, vkCreateQueryPool(gpu->handle, &info, NULL, &f->view->timers),
                        "creating timers");
}

static bool check_sizes(const frame *f) {
    const device *gpu = &f->owner->gpu;
    size_t largest = 0;
    for (int i = 0; i < VIEW_BUFFER_COUNT; i++) largest = MAX(largest, f->sizes[i]);
    return largest <= gpu->largest_allocation ||
           dio_engine_fail(
               gpu->engine, DIO_ERROR_MEMORY,
               "view %u: at %ux%u it needs a buffer of %" PRIu64 " MiB, but %s allows %" PRIu64,
               f->view->base.id.index, f->desc->width, f->desc->height, mebibytes(largest),
               gpu->properties.deviceName, mebibytes(gpu->largest_allocation));
}

/* A view that cannot have all of its buffers keeps none, which leaves the memory to others. */
static bool fit_buffers(frame *f) {
    queue *work = &f->owner->work;
    buffer *buffers = f->view->buffers;
    bool fitted = true;
    for (int i = 0; fitted && i < VIEW_BUFFER_COUNT; i++)
        fitted = queue_fit(work, &buffers[i], f->sizes[i]);
    if (fitted) return true;
    for (int i = 0; i < VIEW_BUFFER_COUNT; i++) queue_retire(work, &buffers[i]);
    if (!work->broken) queue_wait(work, work->serial);
    return false;
}

bool provide_buffers(frame *f) {
    vulkan_view *view = f->view;
    queue *work = &f->owner->work;
    if (!check_sizes(f) || !fit_buffers(f)) return false;
    for (int i = 0; i < VIEW_BUFFER_COUNT; i++) {
        if (address_offsets[i])
            memcpy((char *)&f->values + address_offsets[i], &view->buffers[i].address,
                   sizeof(uint64_t));
    }
    if (f->sizes[VIEW_PICK_KEYS] == 0) f->values.pick_keys = f->values.keys;
    f->values.report = f->values.counters;
    f->counters = &view->buffers[VIEW_COUNTERS];
    return provide_timers(f) &&
           (view->reports.block ||
            buffer_create(&work->memory, MEMORY_HOST, DRAWS_IN_FLIGHT * sizeof(gpu_counters),
                          &view->reports));
}
