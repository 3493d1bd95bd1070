#version 460
// A group for each page of the pool finds whether a changed caster reaches it.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "shadows/dirty_maps.glsl"

// A page that its map no longer holds cannot be checked, and may come back.
bool is_outdated(gpu_page page, uint changes) {
    paged_map map;
    if (changes > MOST_CHANGES || !find_map(page.source_and_map, map)) return true;
    int side = map.projection.size >> PAGE_BITS, within = int(page.entry - map.first_entry);
    ivec2 place = ivec2(within, within / side) - map.first_page & side - 1;
    if (page_entry(map, place) != page.entry || page_tag(map, place) != page.tag) return true;
    for (uint i = index_in_group(); i < changes; i += GROUP_SIZE) {
        vec4 sphere = paging.changed_spheres.at[i];
        if (sphere_meets_texels(map.projection, relative_center(sphere), sphere.w,
                                place * PAGE_SIZE, place * PAGE_SIZE + PAGE_SIZE - 1))
            return true;
    }
    return false;
}

void main() {
    uint number = group_index(), changes = paging_counts.changes;
    if (changes == 0 || number >= paging.page_count) return;
    gpu_page page = paging.pages.at[number];
    if (page.tag != 0 && is_outdated(page, changes)) paging.pages.at[number].tag = 0;
}
