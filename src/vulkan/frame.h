/* Recording one sample of one view. frame.c lists the passes. */
#ifndef DIORAMA_VULKAN_FRAME_H
#define DIORAMA_VULKAN_FRAME_H

#include "shaders.h"
#include "vulkan/renderer.h"

#include <stddef.h>

typedef struct frame {
    renderer *owner;
    vulkan_view *view;
    const store *scene;
    const dio_view_desc *desc;
    const dio_lens *camera;
    uint32_t features;
    gpu_frame values;
    size_t sizes[VIEW_BUFFER_COUNT]; /* in bytes, of the buffers that it needs */
    const buffer *counters;
    bool keeps_shadows; /* of the sample before, since nothing has changed */
    bool timed;
    bool failed; /* a pipeline could not be made, so no later shader may run */
} frame;

/* Where in its pixels a sample lies: the arguments of dio_sample_offset. */
typedef struct jitter {
    uint32_t index, count;
} jitter;

/* values.c. Fills in all but the addresses of the view's buffers. */
void plan_frame(frame *f, uint32_t sample, jitter offset);
uint depth_at(const dio_lens *camera, float distance);

/* buffers.c. Gives the view the buffers that the plan needs, and the values their addresses. */
bool provide_buffers(frame *f);

/* frame.c. Records the sample into the open batch. */
bool record_sample(frame *f);

/* The passes. Those with values and buffers of their own plan them. */
void plan_pose(frame *f);
void pass_pose(frame *f);
void pass_choose_detail(frame *f);
void pass_cull(frame *f, uint phase);
void pass_raster(frame *f, uint phase);
void pass_raster_large(frame *f, uint phase);
void plan_depth_pyramid(frame *f);
void pass_depth_pyramid(frame *f);
void plan_blend(frame *f);
void pass_file_blended(frame *f);
void plan_lamps(frame *f);
void pass_lamps(frame *f);
void plan_shadows(frame *f);
void pass_shadows(frame *f);
void plan_shade(frame *f);
void pass_shade(frame *f);
void plan_grid(frame *f);
void plan_resolve(frame *f);
void pass_resolve(frame *f);
void plan_temporal(frame *f);
void pass_post(frame *f);

/* passes/temporal.c. The first follows each sample of a temporal view. */
void temporal_keep_past(renderer *owner, vulkan_view *view);
void temporal_forget_past(renderer *owner, vulkan_view *view);
jitter temporal_jitter(uint32_t moving_sample);

/* The rest is for passes. */

static inline bool frame_has(const frame *f, uint flag) {
    return f->values.flags & flag;
}

static inline size_t frame_pixels(const frame *f) {
    return (size_t)f->desc->width * f->desc->height;
}

/* Binds the program, compiled for those of its features that are in use, and gives it one number as
 * its argument. */
bool frame_bind(frame *f, program source, uint argument);

void frame_run(frame *f, program source, uint argument, size_t groups);

/* Runs a thread for each pixel of the view, or of a level of its pyramid. Large groups take tiles,
 * or with FEATURE_ON_CPU strips of one row, as a CPU reads memory fastest in order. */
void frame_run_pixels(frame *f, program source, uint argument, uint32_t halvings);

/* Runs as many groups as the gpu_list at this offset in gpu_counters asks for. */
void frame_run_list(frame *f, program source, uint argument, size_t list_offset);

#define LIST(name) offsetof(gpu_counters, name)
#define PHASE_LIST(name, phase) (LIST(name) + (phase) * sizeof(gpu_list))

/* These are transfers, to be followed by queue_barrier. */
void frame_clear(frame *f, view_buffer name);
void frame_reset_counters(frame *f);
void frame_upload_values(renderer *owner, const gpu_frame *values, size_t from_offset);

/* Orders what follows after the dispatches so far, and charges their time to `name`. */
void frame_end_pass(frame *f, const char *name);

#endif
