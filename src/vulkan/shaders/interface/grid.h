/* The endless grid. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_GRID_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_GRID_H

#include "vulkan/shaders/interface/basics.h"

#define GRID_DECADES 8u

/* The grid's plane seen from the eye. Each vec3 is a linear function of a pixel's offset from the
 * view's middle; u, v and z are divided by w. u and v count from an anchor near the view. */
GPU_STRUCT(gpu_grid) {
    vec3 u, v, z, w;
    vec3 normal;
    float finest_cell;
    vec2 phases[GRID_DECADES]; /* how far into its cell the anchor is */
    vec2 anchor;
    vec3 u_color, v_color, color;
    float opacity, axis_opacity;
    float width;
    float far_clip;
    float unused;
};

#endif
