/* Laying views' pictures over another's, so that they share its window. */
#ifndef DIORAMA_VULKAN_VIEWS_INSETS_H
#define DIORAMA_VULKAN_VIEWS_INSETS_H

#include "vulkan/views/view.h"

/* Adds the draw's view to the insets of the one that it goes onto, if any. */
bool insets_add(renderer *owner, const dio_draw_call *draw);

/* Makes the view's pictures with its insets, which have just been drawn. Its own stay as they are,
 * since a temporal view at rest is not drawn again. */
bool insets_compose(renderer *owner, vulkan_view *view);

void insets_free(renderer *owner, vulkan_view *view);

#endif
