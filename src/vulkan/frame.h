/* Recording one sample of one view. frame.c lists the passes. */
#ifndef DIORAMA_VULKAN_FRAME_H
#define DIORAMA_VULKAN_FRAME_H

#include "shaders.h"
#include "vulkan/renderer.h"

#include <stddef.h>

typedef struct frame {
    renderer *owner;
    vulkan_view *view;
    gpu_frame values;
    uint32_t features;
    bool timed;
    bool failed; /* a pipeline could not be made, so no later shader may run */
} frame;

/* Records the view's latest draw_record into the open batch. */
bool record_sample(renderer *owner, vulkan_view *view, uint32_t sample);

/* uniforms.c */
gpu_frame frame_values(const renderer *owner, const vulkan_view *view, uint32_t sample);
uint depth_at(const lens *camera, float distance);

/* grid.c */
gpu_grid grid_values(const dio_view_desc *desc, const lens *camera);

/* The passes. */
void pass_choose_detail(frame *f);
void pass_cull(frame *f, uint phase);
void pass_raster(frame *f, uint phase);
void pass_depth_pyramid(frame *f);
void pass_file_blended(frame *f);
void pass_shade(frame *f);
void pass_resolve(frame *f);

/* Fills in where each level starts, and returns the number of texels in all. */
size_t lay_out_pyramid(const dio_view_desc *desc, uint offsets[MAX_PYRAMID_LEVELS]);

size_t blend_entry_capacity(const renderer *owner, const vulkan_view *view);

/* Fills in the cells and buckets, and returns the number of bins in all. */
size_t lay_out_bins(const renderer *owner, const vulkan_view *view, gpu_blending *out);
void spread_ranks(const vulkan_view *view, const lens *camera, gpu_blending *out);

/* For passes. Binds the program, compiled for those of its features that the scene uses, and gives
 * it one number as its argument. */
bool frame_bind(frame *f, program source, uint argument);

void frame_run(frame *f, program source, uint argument, size_t groups);

/* Runs as many groups as the gpu_list at this offset in gpu_counters asks for. */
void frame_run_list(frame *f, program source, uint argument, size_t list_offset);

#define LIST(name) offsetof(gpu_counters, name)
#define PHASE_LIST(name, phase) (LIST(name) + (phase) * sizeof(gpu_list))

/* The number of large groups that cover the view with tiles. */
size_t frame_tiles(const frame *f);

/* Orders what follows after the dispatches so far, and charges their time to `name`. */
void frame_end_pass(frame *f, const char *name);

#endif
