#version 460
// Lists each tile by what it may have to blend, so that it gets no larger a pipeline than it needs.
// Those with most to blend come first, or the GPU would end by waiting for them.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/lists.glsl"
#include "common/workgroup.glsl"
#include "transparency/bins.glsl"

// `entries` gets how many its cells hold.
uint kind_of_tile(ivec2 corner, out uint entries) {
    uint kind = TILE_OF_NOTHING, level;
    ivec2 cell;
    entries = 0;
    for (uint number = 0; number < 4 * blending.cell_levels; number++) {
        bool is_cell = find_cell_near(corner, number, level, cell);
        uint own = box_lines(box_in_cell(corner, corner + int(TILE_SIZE) - 1, level, cell)),
             near = is_cell ? cell_number(level, cell) : 0;
        entries += is_cell ? cell_entry_count(near) : 0;
        [[unroll]] for (uint each = 0; each < TILE_OF_NOTHING; each++) {
            uint met = cell_mask(near, each) & own;
            if (is_cell && (met & 0xFFFF) != 0 && met >> 16 != 0) kind = min(kind, each);
        }
    }
    return kind;
}

void main() {
    const int LIGHTEST_BITS = 5; // each load has twice the entries of the next
    uint tile = thread_index();
    if (tile >= tile_counts().x * tile_counts().y) return;
    uint entries,
        kind = kind_of_tile(corner_of_numbered_tile(tile), entries),
        load = TILE_LOADS - 1 - clamp(findMSB(entries) - LIGHTEST_BITS, 0, int(TILE_LOADS) - 1);
    uint place = 1 + atomicAdd(tile_list_word(kind, load, 0), 1);
    tile_list_word(kind, load, place) = tile;
    for (uint each = 0; each < TILE_KINDS; each++) {
        if (each != kind) continue;
        uint index = list_append(TILES + each, 1).x;
        list_grow_dispatch(TILES + each, index, index + 1);
    }
}
