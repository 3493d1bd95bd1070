/* LODs that each stand for the whole mesh. */
#ifndef DIORAMA_GEOMETRY_LOD_CHAIN_H
#define DIORAMA_GEOMETRY_LOD_CHAIN_H

#include "geometry/mesh/surface.h"

/* Continues from the last level of `out`. False when memory runs out. */
bool chain_add_levels(geometry *out, surface *read);

#endif
