#version 460
// One group takes the finest detail step that fits, and gives each group of objects its first slot.
// Slots go in object order whatever is hidden, so depth ties always fall the same way.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"

shared vec4 subgroup_totals[GROUP_SIZE / 4];

// In floats, which cannot overflow. Past the range where they are exact, it errs high.
vec4 total_meshlets(uint first, uint end) {
    vec4 total = vec4(0);
    for (uint i = first; i < end; i++) total += vec4(frame.group_slots.at[i]);
    total = subgroupAdd(total);
    if (subgroupElect()) subgroup_totals[gl_SubgroupID] = total;
    barrier();
    total = vec4(0);
    for (uint i = 0; i < gl_NumSubgroups; i++) total += subgroup_totals[i];
    return mix(total, total * 1.0001, greaterThanEqual(total, vec4(1 << 24)));
}

void main() {
    uint groups = divide_up(frame.object_limit, LARGE_GROUP), share = divide_up(groups, GROUP_SIZE);
    uint first = index_in_group() * share, end = min(first + share, groups);

    vec4 total = total_meshlets(first, end);
    uint detail_step = 0;
    while (detail_step < DETAIL_STEPS - 1 && total[detail_step] > frame.slot_capacity)
        detail_step++;
    if (index_in_group() == 0) {
        counts.detail_step = detail_step;
        atomicMax(frame.report.at[0].slots_wanted, uint(min(total[0], float(MAX_SLOTS))));
    }

    uint own = 0, all;
    for (uint i = first; i < end; i++) own += frame.group_slots.at[i][detail_step];
    uint slot = group_prefix_sum(own, all);
    for (uint i = first; i < end; i++) {
        uint count = frame.group_slots.at[i][detail_step];
        frame.group_slots.at[i].x = slot;
        slot += count;
    }
}
