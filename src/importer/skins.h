/* Lists of influences as glTF's joints for each vertex, in one skin for the whole mesh. */
#ifndef DIORAMA_IMPORTER_SKINS_H
#define DIORAMA_IMPORTER_SKINS_H

#include "importer/geometry.h"

/* Gives the geometry's parts their JOINTS_n and WEIGHTS_n. */
void skins_add_influences(import *im, geometry *g);

/* The node of the joint of that name. It does not return null. */
typedef const node *joint_finder(const void *context, const char *name);

/* Gives the node a skin if its geometry has joints. `before_binding` applies to the vertices before
 * the inverse binds do, and `unweighted` places those that no joint moves within the holder. */
void skins_bind(import *im, node *holder, matrix before_binding, matrix unweighted,
                joint_finder *find, const void *context);

#endif
