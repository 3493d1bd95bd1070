/* Tangents for a mesh that lacks them, as glTF asks and as bakers of normal maps assume. */
#ifndef DIORAMA_ASSETS_GLTF_TANGENTS_H
#define DIORAMA_ASSETS_GLTF_TANGENTS_H

#include "assets/gltf/accessor.h"

#include <diorama/mesh.h>

/* The coordinates that the tangents follow: a set's, scaled and turned as a map does. It has no
 * padding. All zero: no map needs tangents. */
typedef struct tangent_basis {
    uint32_t uv_set;
    dio_vec2 scale;
    float rotation;
} tangent_basis;

static inline bool needs_tangents(tangent_basis basis) {
    return basis.scale.x != 0 || basis.scale.y != 0;
}

/* Of triangles with normals and that set. A vertex where the coordinates mirror becomes two, so
 * this may change the indices and lengthen `chosen`, by which the caller then reads the vertices
 * again. Null when memory runs out. */
const dio_vec4 *gltf_derive_tangents(dio_mesh_desc *mesh, tangent_basis basis, selection *chosen,
                                     arena *memory);

#endif
