/* Drops the code of the features that are off from one of our shaders. A driver would do the same,
 * but only after it had spent most of its time on that code. */
#ifndef DIORAMA_VULKAN_GPU_SPECIALIZER_H
#define DIORAMA_VULKAN_GPU_SPECIALIZER_H

#include "vulkan/gpu/spirv.h"

/* `values` are those of the first `count` specialization constants, which the pipeline must still
 * be given. Functions must have been inlined. False when memory runs out. */
bool specialize(spirv_module module, const uint32_t *values, size_t count, word_array *out);

#endif
