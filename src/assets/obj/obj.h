/* Wavefront OBJ files, with their MTL files. */
#ifndef DIORAMA_ASSETS_OBJ_OBJ_H
#define DIORAMA_ASSETS_OBJ_OBJ_H

#include "assets/gltf/document.h"

/* Gives the file its document. The thread must be in the "C" locale. */
bool obj_open(gltf *file, byte_span content);

#endif
