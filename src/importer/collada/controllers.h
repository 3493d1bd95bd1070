/* Skins and morphs. */
#ifndef DIORAMA_IMPORTER_COLLADA_CONTROLLERS_H
#define DIORAMA_IMPORTER_COLLADA_CONTROLLERS_H

#include "importer/collada/meshes.h"

/* The finished mesh of a <geometry> or a <controller>. It is made once. */
collada_mesh *collada_mesh_of(const collada *doc, xml *tag);

/* What places a skin's mesh before its joints move it. */
matrix collada_bind_shape(const collada_mesh *mesh);

#endif
