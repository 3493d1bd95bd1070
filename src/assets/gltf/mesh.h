#ifndef DIORAMA_ASSETS_GLTF_MESH_H
#define DIORAMA_ASSETS_GLTF_MESH_H

#include "assets/gltf/document.h"

/* Where the ids will be once the jobs have run. */
typedef struct gltf_primitive {
    const dio_mesh *mesh;
    const dio_material *material;
} gltf_primitive;

/* The primitives that draw something. */
typedef struct gltf_mesh {
    size_t count;
    gltf_primitive *primitives;
} gltf_mesh;

/* Queues the mesh's geometry and materials. Null if the element is absent, or on failure. */
const gltf_mesh *gltf_mesh_from(element item);

/* Frees the record of which geometry has been queued. */
void gltf_forget_geometry(gltf *file);

#endif
