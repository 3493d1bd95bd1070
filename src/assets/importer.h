/* FBX and COLLADA files, which a process of their own turns into glTF. */
#ifndef DIORAMA_ASSETS_IMPORTER_H
#define DIORAMA_ASSETS_IMPORTER_H

#include "assets/gltf/document.h"

/* Each gives the file its document. The thread must be in the "C" locale. */
bool fbx_open(gltf *file, byte_span content);
bool collada_open(gltf *file, byte_span content);

#endif
