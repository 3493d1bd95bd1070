/* Laying views' pictures over another's, so that they share its window. */
#ifndef DIORAMA_VULKAN_VIEWS_INSETS_H
#define DIORAMA_VULKAN_VIEWS_INSETS_H

#include "vulkan/views/view.h"

/* Adds the draw's view to the insets of the one that it goes onto, if any. */
bool insets_add(renderer *owner, const dio_draw_call *draw);

/* Makes the view's picture with its insets. Its own stays as it is, for TAA and for targets. */
bool insets_compose(renderer *owner, vulkan_view *view);

/* Frees the view's insets, and takes it out of every other's. */
void insets_forget(renderer *owner, vulkan_view *view);

#endif
