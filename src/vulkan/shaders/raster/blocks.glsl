// A triangle that is too large for one thread is cut into blocks, which many fill together.
#ifndef RASTER_BLOCKS_GLSL
#define RASTER_BLOCKS_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "raster/fill.glsl"
#include "shadows/dirty_maps.glsl"

const int BLOCK_SIZE = 32; // pixels along the side of one, unless it is a shadow page

struct block {
    edges sides;
    depth_plane plane;
    ivec2 first, size;
    uint id, flags, page;
};

DEFINE_UNDEFINED(block)

ivec2 block_counts(ivec2 size) {
    return (size + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

// Of a triangle's box. Only shadow pages that are dirty count.
uint block_count(gpu_triangle t, ivec2 first, ivec2 size) {
    if (draws_pages()) return count_dirty_pages(slot_of(t.flags), first, first + size - 1);
    return block_counts(size).x * block_counts(size).y;
}

// Narrows the box to one of them. False if there is no such block.
bool find_block(gpu_triangle t, uint number, inout ivec2 first, inout ivec2 size) {
    ivec2 end = first + size, corner;
    if (draws_pages()) {
        corner = find_dirty_page(slot_of(t.flags), first, end - 1, number) * PAGE_SIZE;
    } else {
        uint across = block_counts(size).x;
        corner = first + ivec2(number % across, min(number / across, GUARD_BAND)) * BLOCK_SIZE;
    }
    first = max(first, corner);
    size = min(end, corner + (draws_pages() ? PAGE_SIZE : BLOCK_SIZE)) - first;
    return size.y > 0;
}

// For a box of at most MAX_BLOCK pixels each way, within one shadow page. False if the triangle
// misses it, or the page is not to be drawn.
bool set_up_block(gpu_triangle t, ivec2 first, ivec2 size, out block it) {
    it = block(triangle_edges(t, first), triangle_plane(t), first, size, t.id, t.flags,
               draws_pages() ? dirty_page_number(slot_of(t.flags), first >> PAGE_BITS) : NO_PAGE);
    ivec3 most = it.sides.start + max(it.sides.across, 0) * (size.x - 1) +
                 max(it.sides.down, 0) * (size.y - 1);
    return (most.x | most.y | most.z) >= 0 && (!draws_pages() || it.page != NO_PAGE);
}

void fill_block(block it, uint thread, uint threads) {
    hole_mask shape = load_hole_mask(it.id, it.flags, it.first);
    ivec2 stride = reading_position(threads, it.size.x);
    for (ivec2 at = reading_position(thread, it.size.x); at.y < it.size.y;
         at = read_on(at, stride, it.size.x))
        if (is_inside(it.sides, at)) plot(it.first, at, it.plane, it.id, it.flags, shape, it.page);
}

// Few blocks get a group each. Many share, so that a group's threads can set them up side by side.
uint groups_for_blocks(uint blocks) {
    return max(min(blocks, divide_up(frame.ample_groups, 2)), divide_up(blocks, SMALL_GROUP));
}

#endif
