/* A primitive's geometry, from its JSON to a mesh in the scene. */
#ifndef DIORAMA_ASSETS_GLTF_SHAPE_H
#define DIORAMA_ASSETS_GLTF_SHAPE_H

#include "assets/gltf/geometry.h"

/* Filled in when the jobs run. */
typedef struct gltf_shape {
    dio_mesh id;
    uint32_t joints_needed;   /* 1 + the highest that moves it, or 0 if it has no influences */
    geometry_changes changes; /* its entries last only when the file is read for packing */
} gltf_shape;

typedef struct gltf_shape_request {
    element mesh, primitive;
    size_t target_count; /* the mesh's. A primitive with fewer, but some, is given empty ones */
    size_t texcoords[2]; /* the n of the TEXCOORD_n that goes into each set */
    tangent_basis tangents;
} gltf_shape_request;

/* False, with a notice, if the primitive draws nothing. */
bool gltf_has_shape(element primitive);

/* Queues the geometry of a primitive that has a shape. Null on failure. */
const gltf_shape *gltf_shape_from(const gltf_shape_request *request);

/* The load's `scalars` with an underscore in front, as glTF wants of an application's own
 * attributes. Null if there are none, or on failure. */
const char *gltf_scalars_attribute(gltf *file);

#endif
