/* KHR_draco_mesh_compression. Any thread may call this. */
#ifndef DIORAMA_ASSETS_GLTF_DRACO_H
#define DIORAMA_ASSETS_GLTF_DRACO_H

#include "assets/gltf/geometry.h"

/* Decodes into `memory`, and puts plain accessors in the place of the compressed ones. */
bool gltf_draco_expand(geometry_source *source, arena *memory, dio_error *error);

#endif
