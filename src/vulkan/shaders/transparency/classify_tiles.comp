#version 460
// Lists each tile by what it has to blend: nothing, only billboards, or more. Each kind gets the
// leanest pipeline that will do.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "transparency/bins.glsl"
#include "transparency/tile_lists.glsl"

uint part_of(ivec2 corner) {
    bool has_items = false, has_more = false;
    for (uint level = 0; level < blending.cell_levels; level++) {
        [[unroll]] for (uint i = 0; i < 4; i++) {
            ivec2 cell = max(cell_near(corner, level, i), 0);
            uint number = cell_number(level, cell), bin = first_bin(number),
                 met = cell_mask(number) &
                       box_lines(box_in_cell(corner, corner + int(TILE_SIZE) - 1, level, cell));
            if (view.bins.at[bin + bucket_count()] > view.bins.at[bin]) has_items = true;
            if ((met & 0xFFFF) != 0 && met >> 16 != 0) has_more = true;
        }
    }
    return has_more ? PART_REST : has_items && uses(FEATURE_BILLBOARDS) ? PART_PLAIN : PART_EMPTY;
}

void main() {
    ivec2 tiles = tiles_in_view(), tile = ivec2(thread_index() % tiles.x, thread_index() / tiles.x);
    if (tile.y >= tiles.y) return;
    uint own = part_of(tile * int(TILE_SIZE));
    [[unroll]] for (uint part = PART_PLAIN; part < PART_PLAIN + TILE_PARTS; part++) {
        if (part != own) continue;
        uint index = list_append(tile_list(part), 0).x;
        list_grow_dispatch(tile_list(part), index, index + 1);
        listed_tile(part, index) = tile.x | tile.y << 16;
    }
}
