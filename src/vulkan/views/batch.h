/* Drawing a batch's cameras as many views at once, and copying its outputs to the host. */
#ifndef DIORAMA_VULKAN_VIEWS_BATCH_H
#define DIORAMA_VULKAN_VIEWS_BATCH_H

#include "vulkan/views/view.h"

bool batch_draw(renderer *owner, vulkan_view *batch, const dio_lens *lenses);
bool batch_request(renderer *owner, vulkan_view *batch, uint32_t slot);
bool batch_collect(renderer *owner, vulkan_view *batch, uint32_t slot, bool wait,
                   dio_batch_pictures *out);

/* The bytes of the output with this number, for all the cameras. Zero if it is not made. */
size_t batch_output_size(const vulkan_view *batch, size_t output);

/* Null, with an error recorded, unless the batch's last draw has that one output. */
vulkan_view *batch_with_output(dio_engine *engine, dio_batch batch, dio_batch_output output);

#endif
