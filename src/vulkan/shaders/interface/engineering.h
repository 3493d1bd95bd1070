/* A view's section planes, edges and colour map: see diorama/engineering.h. */
#ifndef DIORAMA_VULKAN_SHADERS_INTERFACE_ENGINEERING_H
#define DIORAMA_VULKAN_SHADERS_INTERFACE_ENGINEERING_H

#include "vulkan/shaders/interface/basics.h"

#define MAX_SECTION_PLANES 6u

#define SECTION_CUTAWAY 1u
#define SECTION_CAPPED 2u
#define SECTION_HOLLOW 4u /* solids show their back faces instead */
#define SECTION_HATCHED 8u
#define SECTION_CAP_COLOR 0x10u

GPU_STRUCT(gpu_section_plane) {
    vec3 normal;
    vec3 point_high, point_low;
};

GPU_STRUCT(gpu_sections) {
    gpu_section_plane planes[MAX_SECTION_PLANES];
    vec3 cap_color;
    uint count, flags, uncut_layers;
    uint hash; /* of all that decides what is cut */
};

#define HIDDEN_REMOVED 0u
#define HIDDEN_DASHED 1u

GPU_STRUCT(gpu_edge_style) {
    vec3 color;
    float opacity, width, crease_cosine;
    uint draws_all, hidden;
    vec3 paper; /* the colour of surfaces in MODE_DRAWING */
};

#define COLOR_MAP_STOPS 17u

/* As in base/color_map.h. */
GPU_STRUCT(gpu_color_map) {
    uint stops[COLOR_MAP_STOPS];
    float start, rate, bands;
    uint is_logarithmic, is_unlit;
};

#endif
