/* Measures how far a simplified surface strays from its source, in shape, in attributes and in
 * trial poses. */
#ifndef DIORAMA_GEOMETRY_LOD_DEVIATION_H
#define DIORAMA_GEOMETRY_LOD_DEVIATION_H

#include "geometry/lod/patch.h"

/* The error of `simplified`, with its vertices at `positions`, in the patch's space. It is half the
 * deviation of the worst vertex of the source, which is still above that of most of the surface.
 * A mesh with creases and no normals is measured both ways. False when memory runs out. */
bool measure_error(const patch *source, triangle_list simplified, const vec3s *positions,
                   float *error);

/* Each step measures only its own error. The worst points of two steps seldom coincide. */
static inline float combine_errors(float earlier, const patch *source, float step) {
    return fminf(hypotf(earlier, step * source->space.scale), FLT_MAX);
}

#endif
