/* Which extensions are read, and what to say of the others. */
#ifndef DIORAMA_ASSETS_GLTF_EXTENSIONS_H
#define DIORAMA_ASSETS_GLTF_EXTENSIONS_H

#include "assets/gltf/document.h"

#define DRACO_EXTENSION "KHR_draco_mesh_compression"
#define NEWER_MESHOPT_EXTENSION "KHR_meshopt_compression"

/* Refuses required extensions that we lack, apart from those that may have a fallback. */
bool gltf_check_extensions(element root);

/* For an element that has no plain data. If it has one of the three extensions above in its place,
 * this fails, and says how to convert the file. */
bool gltf_check_fallback(element item, const char *extension);

#endif
