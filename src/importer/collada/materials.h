/* The common profile's materials, with what Maya, 3ds Max and Blender add to them. */
#ifndef DIORAMA_IMPORTER_COLLADA_MATERIALS_H
#define DIORAMA_IMPORTER_COLLADA_MATERIALS_H

#include "importer/collada/meshes.h"

/* One for each of the mesh's parts, as an <instance_geometry> or its like binds them. */
const paint *collada_paints(const collada *doc, const collada_mesh *mesh, const xml *instance);

#endif
