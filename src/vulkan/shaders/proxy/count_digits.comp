#version 460
// Each group counts the digits of its part of the keys.
#define ARGUMENT uint pass
#define GROUP_SIZE RADIX
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "proxy/sorting.glsl"

shared uint digit_counts[RADIX];

void main() {
    uint count = sorted_count(), digit = index_in_group();
    if (group_index() * GROUP_SIZE >= count) return;
    digit_counts[digit] = 0;
    barrier();
    if (thread_index() < count)
        atomicAdd(digit_counts[digit_of(unsorted_in(pass).at[thread_index()], pass)], 1);
    barrier();
    proxy.digit_counts.at[digit_count_index(digit, group_index())] = digit_counts[digit];
}
