/* Geometry as the one block of packet/lods.h. */
#ifndef DIORAMA_GEOMETRY_LODS_H
#define DIORAMA_GEOMETRY_LODS_H

#include "geometry/geometry.h"
#include "packet/lods.h"

/* A blob. Null when memory runs out. */
const lods_header *lods_from_geometry(const geometry *built);

/* Its arrays lie in the block, so they must be neither changed nor freed. */
geometry geometry_in_lods(const lods_header *lods);

#endif
