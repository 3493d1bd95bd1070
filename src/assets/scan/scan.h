/* PLY and STL, the formats of scans and prints. They are read here, since Assimp takes several
 * times as long, and three times the memory, over their millions of faces. */
#ifndef DIORAMA_ASSETS_SCAN_SCAN_H
#define DIORAMA_ASSETS_SCAN_SCAN_H

#include "assets/gltf/document.h"

/* Each gives the file its document. The thread must be in the "C" locale. */
bool ply_open(gltf *file, byte_span content);
bool stl_open(gltf *file, byte_span content);

#endif
