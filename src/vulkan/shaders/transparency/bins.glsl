// The bins of blended items, a loose quadtree. Each goes in one cell, of the finest level whose
// cells are as large as it is: the cell of its top left corner. So it reaches at most one cell
// further each way. Within a cell, items go in buckets by the rank of their nearest point.
#ifndef TRANSPARENCY_BINS_GLSL
#define TRANSPARENCY_BINS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "scene/billboards.glsl"

const uint BEYOND_RANKS = 1u << RANK_BITS;

// Ranks go by distance ahead, which is the same all over a billboard that faces the camera. Where
// upright ones far outweigh those, they go by distance along the ground, which is the same all over
// one of them. Either rises along every ray.
bool ranks_by_ground() {
    return counts.tiles_covered[1] > 4 * counts.tiles_covered[0];
}

// Metres along the ground for each one ahead, but never so few that ranks would pile up.
float ground_share(vec2 pixel, float less) {
    const float LEAST = 0.25;
    return max(length(cross(pixel_ray(pixel), frame.world_up)) - less, LEAST);
}

// What depth_rank multiplies a pixel's depths by, or zero if ranks go by distance ahead.
float ranking_scale(ivec2 pixel) {
    return uses(FEATURE_BILLBOARDS) && ranks_by_ground() ? 1 / ground_share(pixel, 0) : 0;
}

// A perspective view's depth is a negative float.
uint scale_depth(uint depth, float factor) {
    precise float scaled = uintBitsToFloat(depth) * factor;
    return depth < depth_on_top(0) ? floatBitsToUint(scaled) : depth;
}

// How well ranks are spread affects speed, never the picture. The very last rank is left out, since
// with a box of all ones it would read as NO_PIXELS.
uint depth_rank(uint depth, float scale) {
    if (uses(FEATURE_BILLBOARDS) && scale > 0) depth = scale_depth(depth, scale);
    return min((blending.nearest_depth - min(depth, blending.nearest_depth)) >> blending.rank_shift,
               BEYOND_RANKS - 2);
}

// No depth of this rank is nearer.
uint depth_at_rank(uint rank, float scale) {
    uint nearest = blending.nearest_depth, shift = blending.rank_shift;
    uint depth = rank > nearest >> shift ? 0 : nearest - (rank << shift);
    return scale > 0 ? scale_depth(max(depth, 0x80000000u), 1.00001 / scale) : depth;
}

uint bucket_count() {
    return 1u << blending.bucket_bits;
}

uint first_rank(uint bucket) {
    return bucket << (RANK_BITS - blending.bucket_bits);
}

uint rank_bucket(uint rank) {
    return rank >> (RANK_BITS - blending.bucket_bits);
}

uint cell_shift(uint level) {
    return findMSB(TILE_SIZE) + level;
}

uint first_bin(uint cell) {
    return cell * (bucket_count() + 1);
}

uint cell_number(uint level, ivec2 cell) {
    uint across = ((view.size.x - 1) >> cell_shift(level)) + 1;
    return blending.first_cells[level] + cell.y * across + cell.x;
}

// A box of pixels in eighths of a cell, from the cell's corner.
ivec4 box_in_cell(ivec2 low, ivec2 high, uint level, ivec2 cell) {
    return (ivec4(low, high) >> (cell_shift(level) - 3)) - 8 * cell.xyxy;
}

// For coordinates from 0 to 15.
uint pack_box(ivec4 box) {
    return box.x | box.y << 4 | box.z << 8 | box.w << 12;
}

// A box's columns, below its rows, as bits.
uint box_lines(ivec4 box) {
    uvec2 lines = (uvec2(2) << box.zw) - (uvec2(1) << box.xy);
    return lines.x | lines.y << 16;
}

bool lists_tiles() {
    return !IS_ONE_OF_MANY && blending.first_mask != 0;
}

// The box_lines of all a cell's items: of its billboards for TILE_OF_BILLBOARDS, or else the rest.
#define cell_mask(cell, kind) view.bins.at[blending.first_mask + CELL_WORDS * (cell) + (kind)]
#define cell_entry_count(cell) cell_mask(cell, CELL_WORDS - 1)

// A tile may meet the items of four cells at each level: its own, and those above and to its left.
// False if there is no cell of this number.
bool find_cell_near(ivec2 corner, uint number, out uint level, out ivec2 cell) {
    level = min(number / 4, MAX_CELL_LEVELS);
    cell = (corner >> cell_shift(level)) - ivec2(number & 1, number >> 1 & 1);
    return level < blending.cell_levels && min(cell.x, cell.y) >= 0;
}

uvec2 tile_counts() {
    return uvec2(divide_up(view.size.x, TILE_SIZE), divide_up(view.size.y, TILE_SIZE));
}

ivec2 corner_of_numbered_tile(uint tile) {
    return ivec2(uvec2(tile % tile_counts().x, tile / tile_counts().x) * TILE_SIZE);
}

// Each kind of tile has a list for each load, from the heaviest. A list starts with its length.
#define tile_list_word(kind, load, index)                                                          \
    view.bins.at[blending.first_mask + CELL_WORDS * blending.cell_count +                          \
                 ((index)*TILE_KINDS + (kind)) * TILE_LOADS + (load)]

uint listed_tile(uint kind, uint index) {
    uint load = 0, within = index, before = 0;
    [[unroll]] for (uint i = 0; i + 1 < TILE_LOADS; i++) {
        before += tile_list_word(kind, i, 0);
        if (index >= before) load = i + 1, within = index - before;
    }
    return tile_list_word(kind, load, 1 + within);
}

bool boxes_meet(uint packed_box, ivec4 other) {
    ivec4 box = ivec4(packed_box, packed_box >> 4, packed_box >> 8, packed_box >> 12) & 15;
    return all(lessThanEqual(ivec4(box.xy, other.xy), ivec4(other.zw, box.zw)));
}

#endif
