// A list of tiles for each part of resolving, from PART_PLAIN on. Their entries follow the lists.
#ifndef TRANSPARENCY_TILE_LISTS_GLSL
#define TRANSPARENCY_TILE_LISTS_GLSL

#include "common/prelude.glsl"
#include "common/lists.glsl"

ivec2 tiles_in_view() {
    return (view.size + int(TILE_SIZE) - 1) / int(TILE_SIZE);
}

gpu_list_array tile_list(uint part) {
    return nth_list(uint64_t(frame.tile_lists), part - PART_PLAIN);
}

// A column below a row.
#define listed_tile(part, index)                                                                   \
    uint_array(tile_list(PART_PLAIN + TILE_PARTS)).at[(index)*TILE_PARTS + (part)-PART_PLAIN]

#endif
