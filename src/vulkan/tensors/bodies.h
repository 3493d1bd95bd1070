/* Rigid bodies, which move in the store's table of transforms directly. */
#ifndef DIORAMA_VULKAN_TENSORS_BODIES_H
#define DIORAMA_VULKAN_TENSORS_BODIES_H

#include "vulkan/renderer.h"

void bodies_free_all(renderer *owner);

#endif
