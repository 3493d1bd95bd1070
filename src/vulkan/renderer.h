/* The Vulkan engine and its views. */
#ifndef DIORAMA_VULKAN_RENDERER_H
#define DIORAMA_VULKAN_RENDERER_H

#include "vulkan/gpu/relay.h"
#include "vulkan/gpu/swapchain.h"
#include "vulkan/store/store.h"

#include <diorama/engine_interface.h>

typedef struct pending_pick {
    uint64_t serial;
    dio_point eye;
    uint32_t edition;
} pending_pick;

typedef struct renderer {
    device gpu;
    queue work;
    pipelines shaders;
    store scene;
    bool hardware_raster;
    uint32_t large_span;
    bool compiles_in_background;
    buffer pick_answers; /* a gpu_pick in host memory for each of `picks` */
    pending_pick picks[DIO_MAX_PENDING_PICKS];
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
    VIEW_BLENDED_MESHLETS,
    VIEW_DEFERRED_MESHLETS,
    VIEW_LARGE_TRIANGLES,
    VIEW_POSE_ROWS,
    VIEW_EXACT_POSES,
    VIEW_POSE_SCRATCH,
    VIEW_PAST_POSE_SCRATCH,
    VIEW_KEPT_ROWS,
    VIEW_PAST_KEPT_ROWS,
    VIEW_BINS,
    VIEW_BLEND_ENTRIES,
    VIEW_LAMPS,
    VIEW_LAMP_MASKS,
    VIEW_SHADOW_MAPS,
    VIEW_SHADOW_DEPTHS,
    VIEW_COARSE_DEPTHS,
    VIEW_SHADOW_COUNTERS,
    VIEW_SHADOW_SLOTS,
    VIEW_KEYS,
    VIEW_PICK_KEYS,
    VIEW_OUTLINE_KEYS,
    VIEW_LIGHT,
    VIEW_COMPOSED,
    VIEW_OVERLAY,
    VIEW_LAYER_KEYS,
    VIEW_BACKDROPS,
    VIEW_HISTORY,
    VIEW_NEXT_HISTORY,
    VIEW_SUMS,
    VIEW_PICTURE,
    VIEW_PYRAMID,
    VIEW_BLURS,
    VIEW_AMBIENT,
    VIEW_BUFFER_COUNT
} view_buffer;

enum { DRAWS_IN_FLIGHT = 2 };

/* What is known of a draw on the CPU. */
typedef struct draw_record {
    uint64_t serial; /* of its last batch */
    dio_lens camera;
    uint32_t edition, scene_changes, view_edits;
    uint32_t objects;
    bool shows_gain; /* of occlusion culling, which had run long enough to settle */
    bool can_grow;   /* its lists are not at their limits */
    uint32_t pass_count;
    const char *pass_names[DIO_MAX_PASSES];
} draw_record;

typedef struct vulkan_view {
    dio_view_state base;
    buffer buffers[VIEW_BUFFER_COUNT];
    buffer reports; /* a gpu_counters in host memory for each draw in flight */
    draw_record draws[DRAWS_IN_FLIGHT];
    uint32_t latest;          /* of draws and reports */
    gpu_counters last_report; /* of the newest draw that is known to have finished */
    uint32_t slot_capacity, exact_quad_capacity;
    gpu_frame values; /* of the last sample */
    uint32_t rehearsed_features;
    uint32_t samples_drawn;  /* ever */
    uint32_t moving_samples; /* those of a temporal view that followed a change */
    uint32_t still_samples;  /* since anything last changed */
    /* Draws with occlusion culling since it last rested, or minus those that it still rests for. */
    int32_t culled_draws;
    uint32_t slots_when_judged;
    bool has_pyramid, has_past;
    table_past past_placements, past_billboards; /* at the last draw of a temporal view */
    gpu_lens pyramid_lens;
    VkQueryPool timers;
    swapchain window;
    relay *relay; /* which the swapchain belongs to, or null if that is on the engine's device */
    image picture_image; /* for showing it, since only a blit reorders channels and scales */
    buffer host_depth;
} vulkan_view;

static inline const gpu_counters *view_report(const vulkan_view *view) {
    return (const gpu_counters *)view->reports.mapped + view->latest;
}

static inline uint32_t list_entries(gpu_list list) {
    return (uint32_t)list.tally;
}

static inline uint32_t meshlets_drawn(const gpu_counters *report) {
    return list_entries(report->blended_meshlets) + list_entries(report->draws[PHASE_EARLY]) +
           list_entries(report->draws[PHASE_LATE]);
}

/* renderer.c. Null, with an error recorded, for another kind of engine or one that has failed. */
renderer *usable_renderer(dio_engine *engine);

/* host.c. Submits the open batch, and shows the picture on the view's window. */
bool view_present(renderer *owner, vulkan_view *view);
void view_close_window(renderer *owner, vulkan_view *view);

/* view.c */
bool view_draw(renderer *owner, vulkan_view *view, const dio_lens *camera);
bool view_wait(renderer *owner, vulkan_view *view);
bool view_ran_short(const vulkan_view *view);
void view_release(renderer *owner, vulkan_view *view);

/* Has shaders see the values of the view's last sample again. */
void view_restore_values(renderer *owner, const vulkan_view *view);

/* read_back.c */
bool view_read(renderer *owner, vulkan_view *view, dio_picture_kind kind, void *pixels);
bool view_read_owners(renderer *owner, vulkan_view *view, dio_pixel_box box, dio_pixel_owner *out);
bool view_stats(renderer *owner, vulkan_view *view, dio_stats *out);

bool view_export(renderer *owner, const vulkan_view *view, const gpu_export *job);

/* pick.c */
bool view_ready_for_picks(renderer *owner, vulkan_view *view);
bool pick_request(renderer *owner, vulkan_view *view, const dio_pick_desc *desc, uint32_t slot);
bool pick_collect(renderer *owner, uint32_t slot, bool wait, dio_pick *out);
uint32_t billboard_generation(const store *scene, uint32_t index, uint32_t edition);

#endif
