/* The only way in which Assimp reaches files: regular ones, found as file_search does. */
#ifndef DIORAMA_ASSETS_ASSIMP_FILE_ACCESS_H
#define DIORAMA_ASSETS_ASSIMP_FILE_ACCESS_H

#include "assets/gltf/document.h"

#include <assimp/cfileio.h>

typedef struct file_access {
    gltf *file;
    const char *name; /* by which Assimp asks for the model itself */
    byte_span content;
} file_access;

struct aiFileIO file_access_callbacks(file_access *access);

#endif
