/* Which extensions are read, and what to say of the others. */
#ifndef DIORAMA_ASSETS_GLTF_EXTENSIONS_H
#define DIORAMA_ASSETS_GLTF_EXTENSIONS_H

#include "assets/gltf/document.h"

#define DRACO_EXTENSION "KHR_draco_mesh_compression"
#define MESHOPT_EXTENSION "KHR_meshopt_compression"
#define OLDER_MESHOPT_EXTENSION "EXT_meshopt_compression"
#define PACKED_EXTENSION "DIORAMA_packed"

/* Refuses required extensions that we lack, apart from Draco, which may have a fallback. */
bool gltf_check_extensions(element root);

#endif
