/* Turns heights into LODs of patches, as terrain/layout.h describes. */
#ifndef DIORAMA_GEOMETRY_TERRAIN_TERRAIN_H
#define DIORAMA_GEOMETRY_TERRAIN_TERRAIN_H

#include "geometry/geometry.h"
#include "geometry/spatial/vector.h"

#include <diorama/terrain.h>

/* The terrain's values must already be checked, and its width and depth above zero. The result has
 * no corners or vertices; free it with geometry_free. False when memory runs out. */
bool geometry_build_terrain(const dio_terrain_desc *terrain, geometry *out);

/* Where a corner of a patch is, given its byte of a triangle. */
vec3s terrain_corner(const geometry *terrain, const gpu_meshlet *patch, uint32_t corner);

#endif
