/* Starting Vulkan, and turning its results into errors. */
#ifndef DIORAMA_VULKAN_GPU_INSTANCE_H
#define DIORAMA_VULKAN_GPU_INSTANCE_H

#include "vulkan/gpu/loader.h"

bool instance_create(const dio_vulkan_desc *desc, VkInstance *out, dio_error *error);

/* Whether the descriptor asks for the extensions of a window. */
bool instance_has_surfaces(const dio_vulkan_desc *desc);

/* True for success. Otherwise the error says that `doing` ("creating a buffer") failed, and why. */
bool result_check(VkResult result, const char *doing, dio_error *error);

#endif
