/* Render targets: a view's picture becomes a texture, in half floats and with mipmaps. */
#ifndef DIORAMA_VULKAN_VIEWS_TARGETS_H
#define DIORAMA_VULKAN_VIEWS_TARGETS_H

#include "vulkan/views/view.h"

/* After a draw. It does nothing for a view with no target. */
bool view_fill_target(renderer *owner, vulkan_view *view);

#endif
