/* What each quality asks of a draw, and the one that keeps a view to its budget. */
#ifndef DIORAMA_VULKAN_VIEWS_QUALITY_H
#define DIORAMA_VULKAN_VIEWS_QUALITY_H

#include "vulkan/views/view.h"

typedef struct quality_settings {
    float render_scale;
    float probe_density;   /* the most gather probes along the view scale */
    uint32_t batch_rays;   /* of a gather probe */
    uint32_t sample_rows;  /* the most tiles down the view, for indirect light */
    float roughest_traced; /* rougher reflections are left to the probes */
} quality_settings;

/* The quality that the view is drawn at now, and the highest that it may have. */
dio_quality view_quality(const vulkan_view *view);
dio_quality view_best_quality(const vulkan_view *view);

const quality_settings *quality_settings_of(dio_quality quality);

/* With a budget this holds at full size too, so that a change of quality needs no new pipeline. */
bool view_is_upscaled(const vulkan_view *view);

/* Fills in the view's `rendered` and `rendered_lens`. */
void view_apply_render_scale(vulkan_view *view, const dio_lens *lens);

/* Weighs the time of the finished draw whose record the next one is about to take over. */
bool view_keep_to_budget(const device *gpu, vulkan_view *view);

/* Around the commands of a moving draw. */
bool view_start_draw_timer(renderer *owner, vulkan_view *view);
void view_stop_draw_timer(renderer *owner, const vulkan_view *view);

#endif
