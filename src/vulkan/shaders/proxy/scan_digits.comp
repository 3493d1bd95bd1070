#version 460
// A group for each digit turns its counts into the sums of those of the groups before.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "proxy/sorting.glsl"

void main() {
    uint digit = group_index(), groups = divide_up(sorted_count(), RADIX),
         share = divide_up(groups, GROUP_SIZE);
    if (digit >= RADIX) return;
    uint first = index_in_group() * share, end = min(first + share, groups), own = 0, all;
    for (uint i = first; i < end; i++) own += proxy.digit_counts.at[digit_count_index(digit, i)];
    uint before = group_prefix_sum(own, all);
    for (uint i = first; i < end; i++) {
        uint count = proxy.digit_counts.at[digit_count_index(digit, i)];
        proxy.digit_counts.at[digit_count_index(digit, i)] = before;
        before += count;
    }
    if (index_in_group() == 0) proxy.digit_totals.at[digit] = all;
}
