/* FBX, OBJ and COLLADA files, which Assimp parses and we restate as glTF. */
#ifndef DIORAMA_ASSETS_ASSIMP_IMPORT_H
#define DIORAMA_ASSETS_ASSIMP_IMPORT_H

#include "assets/gltf/document.h"

/* Each gives the file its document, which points into file->imported. The thread must be in the
 * "C" locale. */
bool assimp_open(gltf *file, byte_span content);
bool assimp_open_fbx(gltf *file, byte_span content);

void assimp_close(gltf *file);

#endif
