/* Keeping a running view from waiting for pipelines. While those for something new are compiled, it
 * goes on with the features and the users' shaders that it had. */
#ifndef DIORAMA_VULKAN_VIEWS_READINESS_H
#define DIORAMA_VULKAN_VIEWS_READINESS_H

#include "vulkan/frame/frame.h"

/* Whether it would rather go on without something than wait for it. */
bool view_is_running(const renderer *owner, const vulkan_view *view);

/* Compiles what the view will need, and waits for that. */
bool view_compile_ahead(renderer *owner, const vulkan_view *view);

/* Whether the scene needs what the view lacks, and the view would go on without. */
bool view_may_fall_behind(const renderer *owner, const vulkan_view *view);

/* Plans a sample of the view's latest draw, and gives it its buffers. */
bool view_plan_ready_frame(renderer *owner, vulkan_view *view, uint32_t sample, jitter offset,
                           frame *out);

#endif
