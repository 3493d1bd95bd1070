/* A simplified surface lies inside its source. This gives it back the area that it covered. */
#ifndef DIORAMA_GEOMETRY_LOD_INFLATE_H
#define DIORAMA_GEOMETRY_LOD_INFLATE_H

#include "geometry/lod/reduce.h"
#include "geometry/lod/silhouette.h"

typedef enum fit_result { FIT_NOT_NEEDED, FIT_DONE, FIT_IMPOSSIBLE, FIT_OUT_OF_MEMORY } fit_result;

/* Writes a position for every vertex of the patch. Twins stay together, and nothing moves by more
 * than a few times the reduction's error. */
fit_result inflate_level(const patch *source, const silhouette *wanted, const reduction *simplified,
                         vec3s *positions);

#endif
