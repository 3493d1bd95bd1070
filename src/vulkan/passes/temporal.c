/* What a temporal view keeps from one draw to the next: its history of pixels, and where things
 * were. It is the view's own, so any number of commits and other views' draws may come between. */
#include "vulkan/frame.h"

/* A draw writes the first buffer of each pair, and reads what the last draw left in the second. */
static const view_buffer ALTERNATING[][2] = {{VIEW_NEXT_HISTORY, VIEW_HISTORY},
                                             {VIEW_POSE_SCRATCH, VIEW_PAST_POSE_SCRATCH},
                                             {VIEW_KEPT_ROWS, VIEW_PAST_KEPT_ROWS}};

void plan_temporal(frame *f) {
    if (!f->desc->temporal) return;
    const vulkan_view *view = f->view;
    gpu_frame *values = &f->values;
    size_t plane = frame_pixels(f) * sizeof(uvec2);
    values->history_layers = f->features & FEATURES_OF_LAYER ? 2 : 1;
    f->sizes[VIEW_NEXT_HISTORY] = plane * HISTORY_PLANES * values->history_layers;
    if (values->history_layers > 1) {
        f->sizes[VIEW_LAYER_KEYS] = plane;
        f->sizes[VIEW_BACKDROPS] = 2 * plane;
    }
    values->flags |= flag_if(view->still_samples == 0, FRAME_IN_MOTION);
    values->drawn_lens = values->lens;
    values->drawn_edition = values->edition = f->scene->edition;
    if (!view->has_past) return;
    values->drawn_lens = view->values.lens;
    values->drawn_edition = view->values.edition;
    values->past_layers = view->values.history_layers;
    values->placement_moves = table_past_moves(&view->past_placements);
    values->billboard_moves = table_past_moves(&view->past_billboards);
    for (size_t i = 0; i < COUNT_OF(ALTERNATING); i++)
        f->sizes[ALTERNATING[i][1]] = view->buffers[ALTERNATING[i][1]].size;
}

void temporal_keep_past(renderer *owner, vulkan_view *view) {
    for (size_t i = 0; i < COUNT_OF(ALTERNATING); i++) {
        buffer written = view->buffers[ALTERNATING[i][0]];
        view->buffers[ALTERNATING[i][0]] = view->buffers[ALTERNATING[i][1]];
        view->buffers[ALTERNATING[i][1]] = written;
    }
    table *tables = owner->scene.tables;
    table_past_restart(&view->past_placements, &tables[TABLE_PLACEMENTS], &owner->work);
    table_past_restart(&view->past_billboards, &tables[TABLE_BILLBOARDS], &owner->work);
    view->has_past = true;
}

void temporal_forget_past(renderer *owner, vulkan_view *view) {
    table_past_release(&view->past_placements, &owner->work);
    table_past_release(&view->past_billboards, &owner->work);
    view->has_past = false;
}

/* History lasts for about eight frames. In this order, any few in a row are well spread over the
 * pixel, where a still's samples sweep across it. */
jitter temporal_jitter(uint32_t moving_sample) {
    static const uint32_t order[] = {7, 3, 5, 1, 6, 2, 4, 0};
    return (jitter){order[moving_sample % COUNT_OF(order)], COUNT_OF(order)};
}
