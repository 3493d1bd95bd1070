/* The compact number formats of gpu_vertex and gpu_vertex_extra. */
#ifndef DIORAMA_GEOMETRY_MESH_PACKING_H
#define DIORAMA_GEOMETRY_MESH_PACKING_H

#include "geometry/spatial/vector.h"

#include <stdint.h>

/* Of any length. Zero becomes +Z, which packs as zero. */
uint32_t pack_direction(float x, float y, float z);
vec3s unpack_direction(uint32_t packed);

/* Two half floats, the first in the low bits. Values past their range become the largest. */
uint32_t pack_halves(float low, float high);
vec2s unpack_halves(uint32_t packed);

#endif
