/* What moves a primitive's vertices: joints and morph targets. Any thread may call these. */
#ifndef DIORAMA_ASSETS_GLTF_DEFORMATION_H
#define DIORAMA_ASSETS_GLTF_DEFORMATION_H

#include "assets/gltf/geometry.h"

/* An upper bound on what is built for each vertex. */
size_t gltf_deformation_bytes(const geometry_source *source);

/* Adds influences and targets to a mesh that has the chosen vertices. */
bool gltf_deformation_build(const geometry_source *source, selection chosen, arena *memory,
                            dio_mesh_desc *mesh, dio_error *error);

#endif
