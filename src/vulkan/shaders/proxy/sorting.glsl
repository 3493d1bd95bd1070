// A stable radix sort of the proxy's triangles, by a byte at a time.
#ifndef PROXY_SORTING_GLSL
#define PROXY_SORTING_GLSL

#include "common/prelude.glsl"
#include "proxy/building.glsl"

uint sorted_count() {
    uint round = final_round();
    uvec2 totals = list_totals(meshlet_list(round));
    if (totals.x > proxy.meshlet_capacity)
        totals.y = proxy.meshlets.at[proxy.meshlet_capacity - 1].first_triangle;
    return min(totals.y, proxy.triangle_capacity);
}

uvec2_array unsorted_in(uint pass) {
    return pass % 2 == 0 ? proxy.sorted : proxy.half_sorted;
}

// Triangles are listed in any order. So that a still repeats exactly, its first passes go by their
// hashes.
uint digit_of(uvec2 item, uint pass) {
    return (pass < TIE_PASSES ? proxy.triangles.at[item.y].flags >> 16 + 8 * pass
                              : item.x >> 8 * (pass - TIE_PASSES)) &
           RADIX - 1;
}

uint digit_count_index(uint digit, uint group) {
    return digit * divide_up(proxy.triangle_capacity, RADIX) + group;
}

#endif
