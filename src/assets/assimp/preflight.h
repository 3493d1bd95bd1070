/* What Assimp does not check: it takes a truncated PLY or STL for a whole one, or never returns. */
#ifndef DIORAMA_ASSETS_ASSIMP_PREFLIGHT_H
#define DIORAMA_ASSETS_ASSIMP_PREFLIGHT_H

#include "assets/assimp/import.h"

/* May replace the content with a copy that Assimp reads rightly, which lasts until the load ends.
 */
bool preflight(gltf *file, foreign_format format, byte_span *content);

#endif
