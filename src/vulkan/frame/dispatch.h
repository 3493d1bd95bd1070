/* What passes record their work with. Each dispatch covers all of the frame's views. */
#ifndef DIORAMA_VULKAN_FRAME_DISPATCH_H
#define DIORAMA_VULKAN_FRAME_DISPATCH_H

#include "vulkan/frame/frame.h"
#include "vulkan/shaders/interface/jobs.h"

#include <stddef.h>

/* Binds the program, compiled for those of its features that are in use, with its argument. */
bool frame_bind(frame *f, program source, const void *argument, uint32_t size);

/* These give the program one number as its argument. `groups` are for each view. */
void frame_run(frame *f, program source, uint argument, size_t groups);
void frame_run_rows(frame *f, program source, uint argument, uint32_t columns, uint32_t rows);

/* Runs a thread for each pixel of a view, or of a smaller level. Large groups take tiles, or with
 * FEATURE_ON_CPU strips of one row, as a CPU reads memory fastest in order. */
void frame_run_pixels(frame *f, program source, uint argument, uint32_t halvings);

/* Runs as many groups as the gpu_list at this offset in gpu_counters asks for. */
void frame_run_list(frame *f, program source, uint argument, size_t list_offset);

/* The same for a list in another buffer, which starts as frame_empty_list. */
gpu_list frame_empty_list(const frame *f);

/* Orders the dispatches that follow after those before. Any program must then be bound again. */
void frame_barrier(frame *f);

/* A small dispatch leaves most of a GPU idle until the next barrier. So a chain of them that needs
 * nothing of the passes around it is deferred, and each of their barriers takes a step of it along.
 * A timed frame leaves it all to frame_finish_deferred, so that each pass has its own time. */
void frame_defer(frame *f, deferred_step step);
void frame_finish_deferred(frame *f);
void frame_run_now(frame *f, deferred_step step); /* with no barrier */

/* As frame_run, and orders what follows after it. */
void frame_run_step(frame *f, program source, uint argument, size_t groups);

/* Binds the program for the `turn`th part of its work, and returns false once there are no more.
 * The plain part needs none of the features in `demanding`: see PART_PLAIN. */
bool frame_bind_part(frame *f, program source, feature_set demanding, uint phase, uint turn);

#define LIST(name) offsetof(gpu_counters, name)
#define PHASE_LIST(name, phase) (LIST(name) + (phase) * sizeof(gpu_list))

/* For the program that is bound. */
void frame_dispatch(frame *f, size_t groups);
void frame_dispatch_rows(frame *f, uint32_t columns, uint32_t rows);
void frame_dispatch_pixels(frame *f, program source, uint32_t halvings);
void frame_dispatch_list(frame *f, const buffer *lists, size_t list_offset);

/* Sets how wide indirect dispatches are, and how much work keeps the device busy, for this many
 * views at once. */
void frame_set_view_count(frame *f, uint32_t count);

/* Makes the records of many views, once the values and the counters have been uploaded. */
void frame_prepare_views(frame *f, gpu_prepare_job job);

/* These are transfers, to be followed by queue_barrier. */
void frame_clear(frame *f, buffer_name name);
void frame_write(frame *f, buffer_name name, const void *data, size_t size);
void frame_reset_counters(frame *f);
void frame_upload_values(renderer *owner, const gpu_frame *values);

/* The name is for dio_stats and for debuggers. Ending a pass orders what follows after it. */
void frame_begin_pass(frame *f, const char *name);
void frame_end_pass(frame *f);

/* Before a draw's first pass. False if the timers cannot be made. */
bool frame_start_timing(frame *f);

#endif
