/* Decals, as the scene has them and as one view does. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_DECALS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_DECALS_H

#include "vulkan/shaders/interface/scene.h"

#define DECAL_CELL_SIZE 32u /* pixels */
#define DECAL_MARKERS 8u    /* threads that share out one decal's cells */

GPU_STRUCT(gpu_decal) {
    gpu_transform place; /* from the cube of -1 to 1, which faces +Z. No socket */
    vec4 color;
    vec3 emissive;
    uint keeps_color;
    int64_t end; /* in ticks */
    float fade_ticks;
    uint on_joint; /* the object in whose space it is placed, or zero */
    uint image, normal_image;
    float roughness, metallic;
    uint world, layers;
    uint unused[2];
};

GPU_STRUCT(gpu_view_decal) {
    vec4 rows[3]; /* from relative space to that cube */
    uint index, layers;
    float opacity;
    uint unused;
};

GPU_ALIGNED_ARRAY(gpu_decal, 16)
GPU_ALIGNED_ARRAY(gpu_view_decal, 16)

/* Decals are numbered from the bottom up. Each cell of a view has a bit for each that reaches it,
 * after a summary with a bit for each word of those. */
GPU_STRUCT(gpu_decals) {
    GPU_POINTER(gpu_decal) records;
    GPU_POINTER(uint) order; /* their indices */
    uint count;
    uint summary_words, cell_words; /* the second includes the first */
    uint filtering;
};

#endif
