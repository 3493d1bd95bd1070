#version 460
// A thread for each dirty page gives it a place in the pool. The first of each map's starts that
// map's record.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "shadows/dirty_maps.glsl"

void start_map(uint source_and_map, paged_map map) {
    if (atomicCompSwap(paging.map_slots.at[source_and_map], 0, ~0u) != 0) return;
    uint slot = is_orthographic(map.projection)
                    ? atomicAdd(paging_counts.dirty_maps[MAPS_ORTHOGRAPHIC], 1)
                    : atomicAdd(paging_counts.dirty_maps[MAPS_PERSPECTIVE], 1) +
                          paging.first_perspective_slot;
    atomicExchange(paging.map_slots.at[source_and_map], slot + 1);
    dirty_map(slot).projection = map.projection;
    dirty_map(slot).low = ivec2(MAP_PAGES), dirty_map(slot).high = ivec2(0);
    dirty_map(slot).first_page = map.first_page, dirty_map(slot).first_entry = map.first_entry;
    for (int row = 0; row < map.projection.size >> PAGE_BITS; row++) dirty_map(slot).rows[row] = 0;
}

void main() {
    uint round = paging_counts.round;
    if (thread_index() >= min(paging_counts.dirty[round], paging.page_count)) return;
    gpu_dirty_page dirty = paging.dirty_pages.at[thread_index()];
    if (dirty.number >= NEW_PAGE) {
        dirty.number -= NEW_PAGE;
        dirty.number =
            dirty.number < paging_counts.free_count ? paging.free_pages.at[dirty.number] : NO_PAGE;
        paging.dirty_pages.at[thread_index()].number = dirty.number;
    }
    paged_map map;
    if (dirty.number == NO_PAGE || !find_map(dirty.source_and_map, map)) return;
    ivec2 page = ivec2(dirty.place & 0xFFFF, dirty.place >> 16);
    paging.table.at[page_entry(map, page)] = dirty.number;
    paging.pages.at[dirty.number] = gpu_page(page_entry(map, page), dirty.source_and_map,
                                             page_tag(map, page), paging.stamp + round);
    start_map(dirty.source_and_map, map);
}
