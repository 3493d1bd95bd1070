/* FBX, OBJ, PLY, STL and COLLADA files, which Assimp parses and we restate as glTF. */
#ifndef DIORAMA_ASSETS_ASSIMP_IMPORT_H
#define DIORAMA_ASSETS_ASSIMP_IMPORT_H

#include "assets/gltf/document.h"

typedef enum foreign_format {
    FORMAT_FBX,
    FORMAT_OBJ,
    FORMAT_PLY,
    FORMAT_STL,
    FORMAT_DAE,
    FOREIGN_FORMAT_COUNT
} foreign_format;

/* Gives the file its document, which points into file->imported. */
bool assimp_open(gltf *file, foreign_format format, byte_span content);
void assimp_close(gltf *file);

#endif
