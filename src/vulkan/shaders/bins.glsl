// Where blended items are filed. Each goes in one cell, of the finest level whose cells are as
// large as it is: the cell of its top left corner. So it reaches at most one cell further each way.
// Within a cell, items are filed in buckets by the rank of their nearest point.

#define blending frame.blending

const uint BEYOND_RANKS = 1u << RANK_BITS;

// Rises with distance. How well ranks are spread affects speed, never the picture. The very last
// rank is left out, since with a box of all ones it would read as NO_PIXELS.
uint depth_rank(uint depth) {
    return min((blending.nearest_depth - min(depth, blending.nearest_depth)) >> blending.rank_shift,
               BEYOND_RANKS - 2);
}

// The nearest depth that has this rank.
uint depth_at_rank(uint rank) {
    uint64_t nearest = blending.nearest_depth;
    return uint(nearest - min(uint64_t(rank) << blending.rank_shift, nearest));
}

uint bucket_count() {
    return 1u << blending.bucket_bits;
}

uint first_rank(uint bucket) {
    return bucket << (RANK_BITS - blending.bucket_bits);
}

uint cell_shift(uint level) {
    return findMSB(TILE_SIZE) + level;
}

uint first_bin(uint cell) {
    return cell * (bucket_count() + 1);
}

uint cell_number(uint level, ivec2 cell) {
    uint across = ((frame.size.x - 1) >> cell_shift(level)) + 1;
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

bool boxes_meet(uint packed_box, ivec4 other) {
    ivec4 box = ivec4(packed_box, packed_box >> 4, packed_box >> 8, packed_box >> 12) & 15;
    return all(lessThanEqual(ivec4(box.xy, other.xy), ivec4(other.zw, box.zw)));
}
