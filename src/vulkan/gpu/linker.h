/* Links users' shaders into ours: see shaders/interface/hooks.h.
 *
 * Each call of a stage becomes a switch over the programs that have it. So objects of any number of
 * programs share every dispatch, blended ones keep their exact order, and a game needs no compiler.
 */
#ifndef DIORAMA_VULKAN_GPU_LINKER_H
#define DIORAMA_VULKAN_GPU_LINKER_H

#include "vulkan/gpu/library.h"
#include "vulkan/gpu/spirv.h"

/* The dio_shader_stage bits that one of our modules may call. */
bool linker_find_stages(spirv_module host, uint32_t *stages);

/* Other stages than `stages` do nothing. The library's modules are well formed. Both return false
 * when memory runs out. */
bool linker_link(spirv_module host, const shader_library *library, uint32_t stages,
                 word_array *out);

#endif
