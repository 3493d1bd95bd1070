/* A batch's outputs as tensors. Once one has been asked for, the batch draws that output straight
 * into shared buffers, taking whichever the program is not holding. */
#ifndef DIORAMA_VULKAN_TENSORS_OUTPUTS_H
#define DIORAMA_VULKAN_TENSORS_OUTPUTS_H

#include "vulkan/views/view.h"

/* Before each draw, once its count of cameras is known. */
bool shared_outputs_prepare(renderer *owner, vulkan_view *batch);

void shared_outputs_free(renderer *owner, vulkan_view *batch);

#endif
