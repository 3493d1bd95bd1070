/* Occlusion culling pauses for a while if it hides little, unless much more comes into view. */
#ifndef DIORAMA_VULKAN_VIEWS_OCCLUSION_H
#define DIORAMA_VULKAN_VIEWS_OCCLUSION_H

#include "vulkan/views/view.h"

/* Before each draw. It sets the view's culled_draws, which is negative during a pause. */
void view_pace_occlusion(const store *scene, vulkan_view *view, draw_record *draw);

#endif
