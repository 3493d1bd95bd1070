/* Bindings, group sizes and arrays of plain types. Both C and GLSL compile this folder. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_BASICS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_BASICS_H

#include "base/shader_types.h"
#include "vulkan/shaders/interface/hooks.h"

GPU_ARRAY(uint)
GPU_ARRAY(float)
GPU_ALIGNED_ARRAY(uint64_t, 8)
GPU_ALIGNED_ARRAY(uvec2, 8)
GPU_ALIGNED_ARRAY(vec4, 16)
GPU_ALIGNED_ARRAY(uvec4, 16)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a row of a table of buffers */
#define BUFFER_POINTER(NAME, type, member, lifetime) GPU_POINTER(type) member;

/* Time is counted in ticks of 2^-23 s, and rates in 2^-40 cycles a second. */
#define TICK_BITS 23
#define RATE_BITS 40

#define SAMPLER_DESCRIPTORS 108u  /* every dio_sampler */
#define IMAGE_DESCRIPTORS 131072u /* for each texture: as given, and with alpha as coverage */

#define SMALL_GROUP 64u
#define LARGE_GROUP 256u
#define GROUPS_IN_ROW 64u   /* at most, of an indirect dispatch */
#define CPU_PIXELS_EACH 32u /* that one thread shades */
#define TILE_SIZE 16u       /* pixels along the side of a large group */
#define COLUMN_WIDTH 8u     /* and those that a small group shades of a batch's picture */
#define COLUMN_HEIGHT 64u

/* Objects that are culled as a group. Each of many views often has only a few. */
#define OBJECT_GROUP(many_views) ((many_views) ? SMALL_GROUP : LARGE_GROUP)

#endif
