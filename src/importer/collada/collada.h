/* COLLADA 1.4 and 1.5 files. Assimp refuses many ordinary ones, such as those with padded numbers
 * or polygons with holes, and never returns from some damaged ones, so it has no part in these. */
#ifndef DIORAMA_IMPORTER_COLLADA_COLLADA_H
#define DIORAMA_IMPORTER_COLLADA_COLLADA_H

#include "importer/import.h"

void collada_read(import *im, byte_span content, bool z_up);

#endif
