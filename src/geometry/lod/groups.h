/* The first levels of a large mesh, in which each part of the surface chooses its own detail. */
#ifndef DIORAMA_GEOMETRY_LOD_GROUPS_H
#define DIORAMA_GEOMETRY_LOD_GROUPS_H

#include "geometry/mesh/surface.h"

/* Continues from level 0 for as long as what is left is large and still shrinks. False when memory
 * runs out. */
bool groups_add_levels(geometry *out, const surface *read);

#endif
