/* When draws move uploads on, and which wait for them. A still does, and so does a picture that is
 * read, unless its view is temporal. */
#ifndef DIORAMA_VULKAN_VIEWS_STREAMING_H
#define DIORAMA_VULKAN_VIEWS_STREAMING_H

#include "vulkan/views/view.h"

/* Before views, or a batch, are drawn. */
bool views_stream(renderer *owner, size_t count, const dio_draw_call *draws);

#endif
