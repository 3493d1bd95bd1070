#version 460
// A group for each cell turns the counts of its buckets into where each one's entries start.
#pragma many_views(also)
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "scene/billboards.glsl"
#include "transparency/bins.glsl"

shared uint first_entry;

void main() {
    if (group_index() >= blending.cell_count) return;
    uint bin = first_bin(group_index()), share = divide_up(bucket_count(), GROUP_SIZE);
    uint first = index_in_group() * share, end = min(first + share, bucket_count());
    uint own = 0, total;
    for (uint i = first; i < end; i++) own += view.bins.at[bin + 1 + i];
    uint entry = group_prefix_sum(own, total);
    if (total == 0) return;
    if (index_in_group() == 0) {
        view.bins.at[bin] = first_entry = atomicAdd(counts.blend_entries, total);
        if (lists_tiles()) cell_entry_count(group_index()) = total;
    }
    barrier();
    entry += first_entry;
    for (uint i = first; i < end; i++) {
        uint count = view.bins.at[bin + 1 + i];
        view.bins.at[bin + 1 + i] = entry;
        entry += count;
    }
}
