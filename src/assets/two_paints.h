/* A sheet with a paint on each side is saved as two faces in one place, wound opposite ways. */
#ifndef DIORAMA_ASSETS_TWO_PAINTS_H
#define DIORAMA_ASSETS_TWO_PAINTS_H

#include "assets/gltf/draft.h"

/* Gives each triangle of such a sheet a one-sided copy of its material, so that the two do not
 * fight. All others stay two-sided, since they may be open or wound either way. It looks at lists
 * of triangles with float positions and 32-bit indices or none, in meshes that are placed alike.
 * Call it last before draft_finish. */
void draft_split_two_paints(draft *d);

#endif
