/* KHR_draco_mesh_compression. */
#ifndef DIORAMA_ASSETS_GLTF_DRACO_H
#define DIORAMA_ASSETS_GLTF_DRACO_H

#include "assets/gltf/geometry.h"

/* Decodes into `memory`, and puts plain accessors in the place of the compressed ones. Any thread
 * may call it. */
bool gltf_draco_expand(geometry_source *source, arena *memory, dio_error *error);

/* Every attribute that a primitive's extension lists, in its order, with the type that its accessor
 * declares. They last until the load ends. Null on failure. */
const accessor *gltf_draco_attributes(element primitive);

#endif
