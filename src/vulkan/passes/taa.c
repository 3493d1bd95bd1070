/* TAA (Yang, Liu and Salvi, A Survey of Temporal Antialiasing Techniques, 2020), and what a
 * temporal view keeps for it: its history of pixels, and where things were. That is the view's own,
 * so any number of commits and other views' draws may come between. */
#include "vulkan/passes/passes.h"

/* A draw writes the first buffer of each pair, and reads what the last draw left in the second. */
static const buffer_name PING_PONG[][2] = {{BUFFER_NEXT_HISTORY, BUFFER_HISTORY},
                                           {BUFFER_POSE_SCRATCH, BUFFER_PREVIOUS_POSE_SCRATCH},
                                           {BUFFER_KEPT_PALETTES, BUFFER_PREVIOUS_KEPT_PALETTES}};

#define FEATURES_OF_OWN_MOTION (FEATURES_OF_DEFORMING | FEATURE_BILLBOARDS)

/* In this draw's pixels, so that history outlasts a change of render scale. */
static gpu_camera previous_camera(const vulkan_view *view, const gpu_frame *values) {
    gpu_camera camera = view->values.first_view.camera;
    for (int axis = 0; axis < 2; axis++) {
        float change = values->render_scale[axis] / view->values.render_scale[axis];
        camera.focal[axis] *= change, camera.principal[axis] *= change;
    }
    return camera;
}

void plan_taa(frame *f) {
    if (!f->desc->temporal) return;
    const vulkan_view *view = f->view;
    gpu_frame *values = &f->values;
    size_t plane = frame_pixels(f) * sizeof(uvec2);
    values->history_layers = f->features & FEATURES_OF_TAA_LAYER ? 2 : 1;
    f->sizes[BUFFER_NEXT_HISTORY] =
        view_pixels(view) * sizeof(uvec2) * HISTORY_PLANES * values->history_layers;
    if (f->features & FEATURES_OF_OWN_MOTION)
        f->sizes[BUFFER_OWN_MOTIONS] = plane * values->history_layers;
    if (values->history_layers > 1) {
        f->sizes[BUFFER_BLENDED_VISIBILITY] = plane;
        f->sizes[BUFFER_BACKDROPS] = 2 * plane;
    }
    values->flags |= flag_if(view->still_samples == 0, FRAME_IN_MOTION);
    values->previous_camera = values->first_view.camera;
    values->previous_version = values->version = f->scene->version;
    if (!view->has_history) return;
    values->previous_camera = previous_camera(view, values);
    values->previous_version = view->values.version;
    values->previous_shader_time = view->values.shader_time;
    values->seconds_passed = (float)ldexp((double)(values->time - view->values.time), -TICK_BITS);
    values->previous_layers = view->values.history_layers;
    values->previous_transforms = table_history_values(&view->previous_transforms);
    values->previous_billboards = table_history_values(&view->previous_billboards);
    for (size_t i = 0; i < COUNT_OF(PING_PONG); i++)
        f->sizes[PING_PONG[i][1]] = view->buffers[PING_PONG[i][1]].size;
}

void defer_own_motion(frame *f) {
    enum { PIXELS_ACROSS = 8 }; /* of a small group */
    if (!f->desc->temporal || !(f->features & FEATURES_OF_OWN_MOTION)) return;
    program finding = {&shader_own_motion_comp,
                       FEATURES_OF_CORNERS | FEATURES_OF_TAA_LAYER | FEATURE_PARTICLES};
    uint across = DIVIDE_UP(f->desc->width, PIXELS_ACROSS);
    frame_defer(f, (deferred_step){"own_motion",
                                   finding,
                                   {across},
                                   (size_t)across * DIVIDE_UP(f->desc->height, PIXELS_ACROSS)});
}

void pass_taa(frame *f) {
    if (!f->desc->temporal) return;
    const int *size = f->values.picture_size;
    program blending = {&shader_taa_comp, FEATURES_OF_DEFORMING | FEATURE_SOCKETS |
                                              FEATURES_OF_TAA_LAYER | FEATURE_AVERAGING |
                                              FEATURE_UPSCALING};
    if (f->features & FEATURE_UPSCALING) blending.features |= FEATURE_OUTLINES | FEATURE_EDGES;
    table_history_prewarm(&f->owner->shaders);
    frame_begin_pass(f, "taa");
    frame_run_rows(f, blending, 0, DIVIDE_UP(size[0], TILE_SIZE), DIVIDE_UP(size[1], TILE_SIZE));
    frame_end_pass(f);
}

void taa_keep_history(renderer *owner, vulkan_view *view) {
    for (size_t i = 0; i < COUNT_OF(PING_PONG); i++) {
        buffer written = view->buffers[PING_PONG[i][0]];
        view->buffers[PING_PONG[i][0]] = view->buffers[PING_PONG[i][1]];
        view->buffers[PING_PONG[i][1]] = written;
    }
    table *tables = owner->scene.tables;
    table_history_restart(&view->previous_transforms, &tables[TABLE_TRANSFORMS], &owner->work);
    table_history_restart(&view->previous_billboards, &tables[TABLE_BILLBOARDS], &owner->work);
    view->has_history = true;
}

void taa_forget_history(renderer *owner, vulkan_view *view) {
    table_history_release(&view->previous_transforms, &owner->work);
    table_history_release(&view->previous_billboards, &owner->work);
    view->has_history = false;
}

/* History lasts for about eight frames, and longer if it is upscaled. In these orders, any few in a
 * row are well spread over the pixel, where a still's samples sweep across it. */
jitter taa_jitter(uint32_t moving_sample, bool is_upscaled) {
    enum { UPSCALED_SAMPLES = 32, UPSCALED_STRIDE = 25 };
    static const uint32_t order[] = {7, 3, 5, 1, 6, 2, 4, 0};
    if (is_upscaled)
        return (jitter){moving_sample * UPSCALED_STRIDE % UPSCALED_SAMPLES, UPSCALED_SAMPLES};
    return (jitter){order[moving_sample % COUNT_OF(order)], COUNT_OF(order)};
}
