/* The maps of a classic material as glTF's textures. */
#ifndef DIORAMA_ASSETS_PHONG_MAPS_H
#define DIORAMA_ASSETS_PHONG_MAPS_H

#include "assets/phong.h"

/* A map whose picture has been looked for. */
typedef struct found_map {
    phong_map map; /* with its defaults filled in */
    bool exists;
    uint32_t image;                /* in the draft */
    uint8_t levels[UINT8_MAX + 1]; /* what the map's base and gain make of each value */
} found_map;

found_map phong_find_map(phong_converter *converter, const phong_map *map);

/* The textureInfo of a picture made from whichever of two maps exist, with one more member that
 * may be absent. It is absent if neither map exists. `second` may be null. */
json phong_texture(phong_converter *converter, const found_map *first, input_role first_role,
                   const found_map *second, input_role second_role, json member);

#endif
