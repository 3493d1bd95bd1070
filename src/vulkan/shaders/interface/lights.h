/* Punctual lights. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_LIGHTS_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_LIGHTS_H

#include "vulkan/shaders/interface/basics.h"

/* As the scene has it. */
GPU_STRUCT(gpu_light) {
    vec3 position_high, position_low;
    vec3 direction;
    vec3 intensity;                /* zero when removed */
    float inverse_range;           /* negative for a directional light */
    float cone_scale, cone_offset; /* turn the squared chord from the axis into a fade */
    uint parent;                   /* an object in whose space it is given, or zero */
    float radius;                  /* metres, or for a directional light radians */
    uint casts_shadows;
    uint unused[2];
};

#define NO_SHADOW 0xFFFFFFFFu

/* A light as one view has it, in relative space and with a range. */
GPU_STRUCT(gpu_view_light) {
    vec3 position;
    float inverse_range;
    vec3 direction;
    float cone_scale;
    vec3 intensity;
    float cone_offset;
    float radius;
    uint first_entry;   /* of its page table, or NO_SHADOW */
    uint shadow_tag;    /* a hash of all about a point or spot light that its shadows depend on */
    float shadow_range; /* past which nothing casts them */
};

/* A light's bit is set in a mask for each column and each row of the view, and each slice of its
 * depth, that it reaches. A point has the lights that are in all three of its masks. */
#define LIGHT_CELL_SIZE 32u
#define LIGHT_SLICES 128u

GPU_ALIGNED_ARRAY(gpu_light, 16)
GPU_ALIGNED_ARRAY(gpu_view_light, 16)

#ifndef VULKAN
_Static_assert(sizeof(gpu_light) == 80, "a table record");
#endif

#endif
