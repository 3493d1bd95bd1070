#ifndef DIORAMA_ASSETS_GLTF_MESH_H
#define DIORAMA_ASSETS_GLTF_MESH_H

#include "assets/gltf/shape.h"

/* What it points to is filled in when the jobs run. */
typedef struct gltf_primitive {
    const gltf_shape *shape;
    const dio_material *material;
    const dio_material *variant_materials; /* one for each of the file's variants, or null */
    bool has_targets;
    uint32_t index; /* in the file's list */
} gltf_primitive;

/* The primitives that draw something. */
typedef struct gltf_mesh {
    size_t count;
    gltf_primitive *primitives;
    size_t target_count;
    const float *weights; /* of the targets, at rest. May be null */
} gltf_mesh;

/* Queues the mesh's geometry and materials. Null if the element is absent, or on failure. */
const gltf_mesh *gltf_mesh_from(element item);

/* The morph weights that a node or a mesh sets, or else the mesh's. */
const float *gltf_morph_weights(element from, const gltf_mesh *mesh);

#endif
