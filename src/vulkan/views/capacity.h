/* How long a view's lists are. The coarsest LODs always fit, so nothing is ever dropped. */
#ifndef DIORAMA_VULKAN_VIEWS_CAPACITY_H
#define DIORAMA_VULKAN_VIEWS_CAPACITY_H

#include "vulkan/views/view.h"

/* A batch gets all that any of its cameras could ask for, and so does a view of a small scene. A
 * view of a large one gets more as its draws report needing it. False past a limit. */
bool view_fit_lists(renderer *owner, vulkan_view *view, draw_record *draw);

/* Whether its last draw, which has finished, took coarser LODs or poses than it wanted. */
bool view_ran_short(const vulkan_view *view);

#endif
