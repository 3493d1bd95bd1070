/* Polygons with holes, as SketchUp writes a wall with windows. */
#ifndef DIORAMA_IMPORTER_COLLADA_HOLES_H
#define DIORAMA_IMPORTER_COLLADA_HOLES_H

#include "importer/collada/document.h"

/* Joins each hole to the outline by a cut, so that one ring of vertices bounds the polygon. */
void holes_join(const dio_vec3 *positions, index_list *outline, index_list *holes, size_t count);

#endif
