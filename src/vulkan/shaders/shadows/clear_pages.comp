#version 460
// Empties the dirty pages, and enters each in its map's record.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/memory.glsl"
#include "common/workgroup.glsl"
#include "shadows/dirty_maps.glsl"

void enter_page(gpu_dirty_page dirty) {
    uint slot = paging.map_slots.at[dirty.source_and_map] - 1;
    ivec2 page = ivec2(dirty.place & 0xFFFF, dirty.place >> 16);
    atomicOr(dirty_map(slot).rows[page.y], 1ul << page.x);
    atomicMin(dirty_map(slot).low.x, page.x), atomicMin(dirty_map(slot).low.y, page.y);
    atomicMax(dirty_map(slot).high.x, page.x), atomicMax(dirty_map(slot).high.y, page.y);
}

void main() {
    const uint WORDS = PAGE_SIZE * PAGE_SIZE / 4;
    uint count = min(paging_counts.dirty[paging_counts.round], paging.page_count);
    for (uint i = group_index(); i < count; i += group_count()) {
        gpu_dirty_page dirty = paging.dirty_pages.at[i];
        if (dirty.number == NO_PAGE) continue;
        if (index_in_group() == 0) enter_page(dirty);
        for (uint word = index_in_group(); word < WORDS; word += GROUP_SIZE)
            write_floats(uint64_t(paging.depths), dirty.number * WORDS + word, vec4(0));
    }
}
