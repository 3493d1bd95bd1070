/* What shading needs of the point where a ray meets a triangle. */
#ifndef DIORAMA_TRACE_MATERIAL_H
#define DIORAMA_TRACE_MATERIAL_H

#include "trace/ray_query.h"

/* Normals are of unit length, in world space, and on the side that the ray meets. Colours are
 * linear. */
typedef struct material_point {
    dio_point position, face_normal, normal;
    double clearance; /* how far off the surface a ray must start to miss it for certain */
    dio_point color, emission, f0;
    double metallic, roughness, specular;
    bool unlit;
} material_point;

static inline bool is_on_triangle(const fragment *met) {
    return !is_zero(met->normal);
}

material_point material_at(const ray_query *p, const fragment *met);

#endif
