/* The Vulkan engine and its views. */
#ifndef DIORAMA_VULKAN_RENDERER_H
#define DIORAMA_VULKAN_RENDERER_H

#include "engine/backend.h"
#include "vulkan/gpu/swapchain.h"
#include "vulkan/store/store.h"

typedef struct renderer {
    dio_engine base;
    device gpu;
    queue work;
    pipelines shaders;
    store scene;
    bool hardware_raster;
    uint32_t large_span;
} renderer;

/* See gpu_frame for what each holds. */
typedef enum view_buffer {
    VIEW_COUNTERS,
    VIEW_CHOICES,
    VIEW_GROUP_SLOTS,
    VIEW_DEFERRED_OBJECTS,
    VIEW_EXPANSIONS,
    VIEW_SLOTS,
    VIEW_DRAWS,
    VIEW_DEFERRED_MESHLETS,
    VIEW_LARGE_TRIANGLES,
    VIEW_BINS,
    VIEW_BLEND_ENTRIES,
    VIEW_KEYS,
    VIEW_PYRAMID,
    VIEW_LIGHT,
    VIEW_SUMS,
    VIEW_PICTURE,
    VIEW_BUFFER_COUNT
} view_buffer;

enum { DRAWS_IN_FLIGHT = 2 };

/* What is known of a draw on the CPU. */
typedef struct draw_record {
    uint64_t serial; /* of its last batch */
    uint64_t scene_version;
    lens camera;
    uint32_t objects;
    bool at_slot_limit;
    bool has_billboards;
    uint32_t pass_count;
    const char *pass_names[DIO_MAX_PASSES];
} draw_record;

typedef struct vulkan_view {
    engine_view base;
    buffer buffers[VIEW_BUFFER_COUNT];
    buffer reports; /* a gpu_counters in host memory for each draw in flight */
    draw_record draws[DRAWS_IN_FLIGHT];
    uint32_t latest; /* of draws and reports */
    uint32_t slot_capacity;
    gpu_counters last_report; /* of the newest draw that is known to have finished */
    bool has_history;
    gpu_lens pyramid_lens;
    VkQueryPool timers;
    swapchain window;
} vulkan_view;

static inline const gpu_counters *view_report(const vulkan_view *view) {
    return (const gpu_counters *)view->reports.mapped + view->latest;
}

/* view.c */
bool view_draw(renderer *owner, vulkan_view *view, const lens *camera);
bool view_wait(renderer *owner, vulkan_view *view);
void view_release(renderer *owner, vulkan_view *view);

/* read_back.c */
bool view_read(renderer *owner, vulkan_view *view, picture_kind kind, void *pixels);
bool view_stats(renderer *owner, vulkan_view *view, dio_stats *out);

#endif
