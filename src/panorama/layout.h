/* A prefiltered panorama as shaders read it. Both C and GLSL compile this file. */
#ifndef DIORAMA_PANORAMA_LAYOUT_H
#define DIORAMA_PANORAMA_LAYOUT_H

#define PREFILTERED_WIDTH 512u
#define PREFILTERED_LEVELS 5u
#define PREFILTER_CURVE 1.3f /* a level's roughness is ((level + 1) / levels) to this power */
#define IRRADIANCE_SIZE 129u /* points along a side of an octahedral map, both ends included */

#endif
