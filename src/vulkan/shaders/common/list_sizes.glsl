// The lists in gpu_counters, and how much each holds.
#ifndef COMMON_LIST_SIZES_GLSL
#define COMMON_LIST_SIZES_GLSL

#include "common/prelude.glsl"

// Lists are numbered as they lie in gpu_counters. Add the phase to those that have two.
const uint DEFERRED_OBJECTS = 0, DEFERRED_MESHLETS = 1, EXPANSIONS = 2, DRAWS = 4;
const uint LARGE_TRIANGLES = 6, BLENDED_MESHLETS = 8, EXACT_POSES = 9, EDGE_OBJECTS = 10;
const uint TILES = 11; // add the kind

#define list_at(list) gpu_list_array(view.counters).at[list]

uint list_count(uint list) {
    return unpackUint2x32(list_at(list).packed_count).x;
}

uint list_work(uint list) {
    return unpackUint2x32(list_at(list).packed_count).y;
}

#endif
