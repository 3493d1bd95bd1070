/* Drawing a batch's cameras as many views at once, and copying its outputs to the host. */
#ifndef DIORAMA_VULKAN_VIEWS_BATCH_H
#define DIORAMA_VULKAN_VIEWS_BATCH_H

#include "vulkan/views/view.h"

bool batch_draw(renderer *owner, vulkan_view *batch, const dio_lens *lenses);
bool batch_request(renderer *owner, vulkan_view *batch, uint32_t slot);
bool batch_collect(renderer *owner, vulkan_view *batch, uint32_t slot, bool wait,
                   dio_batch_pictures *out);

#endif
