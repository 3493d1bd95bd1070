/* The options and the file name of an MTL's map statement. */
#ifndef DIORAMA_ASSETS_OBJ_MTL_MAP_H
#define DIORAMA_ASSETS_OBJ_MTL_MAP_H

#include "assets/phong.h"

typedef struct mtl_map {
    phong_map map; /* its path lasts until the load ends, and is null if there is no name */
    bool is_flat;  /* its strength is stated to be zero */
    bool is_turbulent;
} mtl_map;

/* A relative name is taken to lie in `folder`, which ends with a slash unless it is empty. */
mtl_map mtl_read_map(gltf *file, byte_span folder, byte_span arguments);

#endif
