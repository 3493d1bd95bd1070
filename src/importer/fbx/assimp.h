/* Assimp reads the meshes and skins. */
#ifndef DIORAMA_IMPORTER_FBX_ASSIMP_H
#define DIORAMA_IMPORTER_FBX_ASSIMP_H

#include "importer/geometry.h"

#include <assimp/scene.h>

const struct aiScene *assimp_read(byte_span content);

/* Adds the mesh as a part, and its bones as joints. Each corner of a face has a vertex of its own,
 * in the file's order. */
void assimp_add_part(geometry *g, const struct aiMesh *mesh);

#endif
