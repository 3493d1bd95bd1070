/* A view's first use and its end. */
#ifndef DIORAMA_VULKAN_VIEWS_LIFE_H
#define DIORAMA_VULKAN_VIEWS_LIFE_H

#include "vulkan/views/view.h"

/* Puts it in the renderer's list, unless it is there. */
void view_enlist(renderer *owner, vulkan_view *view);

void view_release(renderer *owner, vulkan_view *view);

/* For a view that has only been planned. */
void view_release_trial(renderer *owner, vulkan_view *view);

#endif
