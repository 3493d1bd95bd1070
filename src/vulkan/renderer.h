/* The Vulkan engine. */
#ifndef DIORAMA_VULKAN_RENDERER_H
#define DIORAMA_VULKAN_RENDERER_H

#include "vulkan/frame/buffers.h"
#include "vulkan/store/store.h"

#include <diorama/engine_interface.h>

typedef struct pending_pick {
    uint64_t serial;
    dio_point eye;
    uint32_t version;
    int32_t pixel[2];
    float render_scale[2];
} pending_pick;

typedef struct renderer {
    device gpu;
    queue work;
    pipelines shaders;
    store scene;
    struct vulkan_view *views;       /* a list of those that have been drawn, batches included */
    ARRAY(dio_draw_call) last_draws; /* of the views that were last drawn together */
    scratch_memory scratch;
    buffer target_texels; /* on their way from a view to its render target */
    bool hardware_raster;
    uint32_t large_span, large_span_in_pages;
    bool compiles_in_background;
    bool splits_work;    /* see PART_PLAIN */
    buffer pick_answers; /* a gpu_pick in host memory for each of `picks` */
    pending_pick picks[DIO_MAX_PENDING_PICKS];
    struct cuda_link *link; /* null until CUDA is asked for */
    ARRAY(struct body_set) bodies;
} renderer;

/* Null, with an error recorded, for another kind of engine or one that has failed. */
renderer *usable_renderer(dio_engine *engine);

#endif
