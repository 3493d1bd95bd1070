/* A view's buffers, sized to the scene and the picture, and the draws in flight on them. */
#include "vulkan/frame.h"

#include <inttypes.h>

enum { STARTING_SLOTS = 1 << 20 };

static uint64_t with_headroom(uint64_t count) {
    return count + count / 8 + 1024;
}

/* Billboards and shapes take the upper half of the ids. */
static uint32_t slot_limit(const store *scene) {
    return store_features(scene) & (FEATURE_BILLBOARDS | FEATURE_SHAPES) ? MAX_SLOTS / 2
                                                                         : MAX_SLOTS;
}

/* The coarsest levels always fit, so nothing is ever dropped. A scene that cannot ask for much gets
 * all that it could. A larger one gets more as its frames report needing it. */
static bool fit_slots(renderer *owner, vulkan_view *view, uint64_t wanted) {
    const store *scene = &owner->scene;
    uint32_t limit = slot_limit(scene);
    if (scene->fewest_meshlets >= limit - limit / 1024)
        return dio_engine_fail(&owner->base, DIO_ERROR_LIMIT,
                               "the scene has %" PRIu64 " meshlets at its coarsest, past the limit "
                               "of %u: dynamic meshes, lines and points are never simplified",
                               scene->fewest_meshlets, limit);
    uint64_t needed =
        MAX(MAX(scene->fewest_meshlets, wanted), MIN(scene->most_meshlets, STARTING_SLOTS));
    needed += needed / 1024;
    if (needed > view->slot_capacity ||
        view->slot_capacity > 4 * with_headroom(scene->most_meshlets))
        view->slot_capacity = (uint32_t)MIN(with_headroom(needed), limit);
    view->slot_capacity = MIN(view->slot_capacity, limit);
    return true;
}

static bool fit_buffers(renderer *owner, vulkan_view *view) {
    const dio_view_desc *desc = &view->base.desc;
    size_t pixels = (size_t)desc->width * desc->height, slots = view->slot_capacity;
    size_t objects = owner->scene.tables[TABLE_OBJECTS].records.size / sizeof(gpu_object);
    uint pyramid_offsets[MAX_PYRAMID_LEVELS];
    size_t entries = blend_entry_capacity(owner, view);
    const size_t sizes[VIEW_BUFFER_COUNT] = {
        [VIEW_COUNTERS] = sizeof(gpu_counters),
        [VIEW_CHOICES] = objects * sizeof(gpu_choice),
        [VIEW_GROUP_SLOTS] = DIVIDE_UP(objects, LARGE_GROUP) * sizeof(uvec4),
        [VIEW_DEFERRED_OBJECTS] = objects * sizeof(uint),
        [VIEW_EXPANSIONS] = objects * sizeof(gpu_expansion),
        [VIEW_SLOTS] = slots * sizeof(gpu_slot),
        [VIEW_DRAWS] = slots * sizeof(uint),
        [VIEW_DEFERRED_MESHLETS] = slots * sizeof(uint),
        [VIEW_LARGE_TRIANGLES] = LARGE_TRIANGLE_CAPACITY * sizeof(gpu_triangle),
        [VIEW_BINS] = entries ? lay_out_bins(owner, view, &(gpu_blending){0}) * sizeof(uint) : 0,
        [VIEW_BLEND_ENTRIES] = entries * sizeof(uvec2),
        [VIEW_KEYS] = pixels * sizeof(uint64_t),
        [VIEW_PYRAMID] = lay_out_pyramid(desc, pyramid_offsets) * sizeof(uint),
        [VIEW_LIGHT] = pixels * sizeof(uvec2),
        [VIEW_SUMS] = desc->samples > 1 ? pixels * sizeof(vec4) : 0,
        [VIEW_PICTURE] = pixels * sizeof(uint)};
    for (int i = 0; i < VIEW_BUFFER_COUNT; i++)
        if (!queue_fit(&owner->work, &view->buffers[i], sizes[i])) return false;
    return view->reports.block ||
           buffer_create(&owner->work.memory, MEMORY_HOST, DRAWS_IN_FLIGHT * sizeof(gpu_counters),
                         &view->reports);
}

static bool fit_timers(renderer *owner, vulkan_view *view) {
    if (view->timers || !view->base.desc.time_passes) return true;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = DIO_MAX_PASSES + 1};
    return !owner->gpu.properties.limits.timestampComputeAndGraphics ||
           device_check(&owner->gpu,
                        vkCreateQueryPool(owner->gpu.handle, &info, NULL, &view->timers),
                        "creating timers");
}

static bool submit_samples(renderer *owner, vulkan_view *view, const lens *camera) {
    const dio_view_desc *desc = &view->base.desc;
    queue *work = &owner->work;
    draw_record *draw = &view->draws[view->latest];
    *draw = (draw_record){.scene_version = owner->base.version,
                          .camera = *camera,
                          .objects = owner->scene.objects_shown,
                          .at_slot_limit = view->slot_capacity == slot_limit(&owner->scene),
                          .has_billboards = store_features(&owner->scene) & FEATURE_BILLBOARDS};
    for (uint32_t sample = 0; sample < desc->samples; sample++) {
        /* A batch a sample, lest a long still trip the system's watchdog. */
        if (sample > 0 && !queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE)) return false;
        if (!record_sample(owner, view, sample)) return false;
    }
    bool submitted = view->window.surface
                         ? swapchain_present(&view->window, work, &view->buffers[VIEW_PICTURE],
                                             (VkExtent2D){desc->width, desc->height})
                         : queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE);
    draw->serial = work->serial - 1;
    return submitted;
}

static bool draw_with_slots(renderer *owner, vulkan_view *view, const lens *camera,
                            uint64_t wanted) {
    if (!view->base.drawn) view->has_history = false;
    view->latest = (view->latest + 1) % DRAWS_IN_FLIGHT;
    uint64_t oldest = view->draws[view->latest].serial;
    if (oldest > 0) {
        if (!queue_wait(&owner->work, oldest)) return false;
        view->last_report = *view_report(view);
        wanted = MAX(wanted, view->last_report.slots_wanted);
    }
    return fit_slots(owner, view, MIN(wanted, owner->scene.most_meshlets)) &&
           fit_buffers(owner, view) && fit_timers(owner, view) &&
           submit_samples(owner, view, camera);
}

bool view_draw(renderer *owner, vulkan_view *view, const lens *camera) {
    return draw_with_slots(owner, view, camera, 0);
}

/* Whoever waits wants the true picture, so one that ran short of slots is drawn again. */
bool view_wait(renderer *owner, vulkan_view *view) {
    draw_record draw = view->draws[view->latest];
    if (!queue_wait(&owner->work, draw.serial)) return false;
    const gpu_counters *report = view_report(view);
    if (report->detail_step == 0 || draw.at_slot_limit || draw.scene_version != owner->base.version)
        return true;
    return draw_with_slots(owner, view, &draw.camera, report->slots_wanted) &&
           queue_wait(&owner->work, view->draws[view->latest].serial);
}

void view_release(renderer *owner, vulkan_view *view) {
    queue *work = &owner->work;
    swapchain_close(&view->window, work);
    for (int i = 0; i < VIEW_BUFFER_COUNT; i++) queue_retire(work, &view->buffers[i]);
    queue_retire(work, &view->reports);
    if (!work->broken) queue_wait(work, work->serial);
    vkDestroyQueryPool(owner->gpu.handle, view->timers, NULL);
}
