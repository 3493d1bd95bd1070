/* A view, or a batch: what the engine keeps of it from one draw to the next. */
#ifndef DIORAMA_VULKAN_VIEWS_VIEW_H
#define DIORAMA_VULKAN_VIEWS_VIEW_H

#include "vulkan/gpu/relay.h"
#include "vulkan/gpu/swapchain.h"
#include "vulkan/renderer.h"

enum { DRAWS_IN_FLIGHT = 2, BATCH_OUTPUT_COUNT = 4 };

/* What is known of a draw on the CPU. */
typedef struct draw_record {
    uint64_t serial; /* of its last submission */
    dio_lens lens;
    uint32_t version, scene_changes, view_edits;
    double time, seconds; /* the scene's, and how long after the draw before */
    uint32_t objects;
    bool shows_gain; /* of occlusion culling, which had run long enough to settle */
    bool can_grow;   /* its lists are not at their limits */
    bool is_timed;   /* for its budget */
    dio_quality quality;
} draw_record;

/* How a view is faring against its budget_ms. */
typedef struct budget_state {
    dio_quality quality;
    uint32_t strain;     /* rises with late draws, and falls with the others */
    uint32_t easy_draws; /* in a row, that had time for a higher quality */
} budget_state;

/* Another view's picture, laid over this one's. */
typedef struct inset {
    struct vulkan_view *source;
    int32_t x, y;
    uint32_t position;
} inset;

/* A batch's outputs on their way to the host, or there. */
typedef struct host_pictures {
    buffer outputs[BATCH_OUTPUT_COUNT];
    uint64_t serial;
} host_pictures;

/* What the pages that a view keeps were drawn with. They are of no use once any of it changes. */
typedef struct shadow_cache_key {
    uint32_t page_count, clipmap_count, sun_count, cube_mips, cube_count;
    uint32_t first_billboard, sphere_count;
    uint32_t no_lod;
} shadow_cache_key;

typedef struct shadow_cache {
    bool is_valid;
    shadow_cache_key key;
    uint32_t scene_changes, view_edits, world; /* when its casters were last looked over */
    uint32_t casters_wanted;                   /* the most that any report has asked for */
} shadow_cache;

/* What a view's probes and proxy scene were made with. */
typedef struct light_cache {
    bool is_valid;
    uint32_t slot_count, triangle_capacity;
    uint32_t scene_changes, geometry_changes, light_changes, view_edits;
    dio_point center; /* see light_work */
    double last_step;
    dio_lens lens;     /* of the last draw */
    dio_point origin;  /* of the proxy */
    float least_scale; /* likewise */
    uint32_t tick;
    uint32_t changed_at; /* the tick, or zero if it has converged since */
} light_cache;

/* What of the scene a view's pipelines are compiled for. */
typedef struct scene_needs {
    feature_set features;
    shader_library *library;
} scene_needs;

typedef struct vulkan_view {
    dio_view_state base;
    struct vulkan_view *next,
        **link; /* in the renderer's list; `link` points to what points here */
    buffer buffers[BUFFER_COUNT];
    size_t scratch_sizes[BUFFER_COUNT];
    gpu_frame values; /* of the last sample */

    /* A lone view's settings and lens, for the pixels that are drawn before upscaling. */
    dio_view_desc rendered;
    dio_lens rendered_lens;
    budget_state budget;
    VkQueryPool draw_timers; /* a start and an end for each draw in flight */

    buffer reports; /* a gpu_counters in host memory for each draw in flight */
    draw_record draws[DRAWS_IN_FLIGHT];
    uint32_t latest;          /* of draws and reports */
    gpu_counters last_report; /* of the newest draw that is known to have finished */
    uint32_t instance_capacity, exact_word_capacity;
    scene_needs ready; /* at its last draw. It is a user of the library */
    bool is_behind;    /* that was not what the scene needed */
    uint32_t
        whole_until; /* in samples drawn: one whose pictures are being read may not be behind */
    feature_set prewarmed_features;
    uint32_t samples_drawn; /* ever */

    /* Draws with occlusion culling since it last paused, or minus those that it still pauses for.
     */
    int32_t culled_draws;
    uint32_t instances_when_judged;
    bool has_hiz;
    gpu_camera hiz_camera;

    shadow_cache shadow_cache;
    light_cache light_cache;
    bool is_watched; /* it is in a window, a target or an inset, so it is drawn in real time */

    bool is_metered; /* its buffer holds an automatic exposure */

    uint64_t round;    /* the store's, at its last draw */
    bool is_converged; /* so drawing the same again would change nothing */
    bool has_history;
    uint32_t moving_samples; /* those of a temporal view that followed a change */
    uint32_t still_samples;  /* since anything last changed */
    table_history previous_transforms, previous_billboards;

    VkQueryPool timers;
    ARRAY(const char *) timed_passes; /* of the last draw */

    ARRAY(inset) insets;
    buffer with_insets, linear_with_insets; /* the pictures, with them laid over them */

    swapchain window;
    relay *relay; /* which the swapchain belongs to, or null if that is on the engine's device */
    image picture_image; /* for showing it, since only a blit reorders channels and scales */
    buffer host_depth;
    host_pictures requested[DIO_MAX_PENDING_BATCH_READS];
    struct shared_outputs *shared; /* null until a tensor is asked for */
} vulkan_view;

static inline bool view_is_batch(const vulkan_view *view) {
    return view->base.outputs != 0;
}

static inline bool view_is_still(const vulkan_view *view) {
    return view->base.desc.samples > 1 && !view->base.desc.temporal;
}

static inline size_t view_pixels(const vulkan_view *view) {
    return (size_t)view->base.desc.width * view->base.desc.height;
}

static inline const gpu_counters *view_report(const vulkan_view *view) {
    return (const gpu_counters *)view->reports.mapped + view->latest;
}

/* What windows and programs are given. */
static inline const buffer *view_picture(const vulkan_view *view) {
    return view->insets.count > 0 ? &view->with_insets : &view->buffers[BUFFER_PICTURE];
}

static inline uint32_t list_entries(gpu_list list) {
    return (uint32_t)list.packed_count;
}

static inline uint32_t meshlets_drawn(const gpu_counters *report) {
    return list_entries(report->blended_meshlets) + list_entries(report->draws[PHASE_EARLY]) +
           list_entries(report->draws[PHASE_LATE]);
}

#endif
