/* What Assimp loses of a mesh: the precision of far positions, normals, colours and coordinates
 * that are given for each polygon or through indices for each point, and shapes with no normals.
 * To put those back we work out which of the file's corners each of its vertices came from. */
#ifndef DIORAMA_IMPORTER_FBX_CORNERS_H
#define DIORAMA_IMPORTER_FBX_CORNERS_H

#include "importer/fbx/model.h"

/* `slots` has the material slot of each of the geometry's parts. */
void fbx_complete_geometry(import *im, const fbx_object *object, geometry *g, const double *slots);

#endif
