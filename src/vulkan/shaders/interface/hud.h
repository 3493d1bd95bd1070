/* The HUD's panels and letters. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_HUD_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_HUD_H

#include "vulkan/shaders/interface/basics.h"

#define HUD_LETTER 2u

/* As dio_packet_hud_item. */
GPU_STRUCT(gpu_hud_item) {
    vec4 anchors, offsets, clip_anchors, clip_offsets;
    vec4 color, source, borders;
    float scale, corner_radius;
    uint image, filtering;
    uint kind, layers;
    uint unused[2];
};

GPU_ALIGNED_ARRAY(gpu_hud_item, 16)

GPU_STRUCT(gpu_hud_job) {
    GPU_POINTER(gpu_hud_item) items;
    GPU_POINTER(uvec2) extents; /* the first and the last pixel of each that shows, in 16 bits */
    uint count;
    uint finds_extents; /* rather than blending */
};

#endif
