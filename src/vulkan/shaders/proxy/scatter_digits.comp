#version 460
// Moves each key to its place after this pass.
#define ARGUMENT uint pass
#define GROUP_SIZE RADIX
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "proxy/sorting.glsl"

const uint WORDS = GROUP_SIZE / 32;

shared uint holders[RADIX * WORDS]; // for each digit, a bit for each thread that has it
shared uint starts[RADIX];

void main() {
    uint count = sorted_count(), thread = index_in_group(), all;
    if (group_index() * GROUP_SIZE >= count) return;
    for (uint word = 0; word < WORDS; word++) holders[word * RADIX + thread] = 0;
    starts[thread] = group_prefix_sum(proxy.digit_totals.at[thread], all) +
                     proxy.digit_counts.at[digit_count_index(thread, group_index())];
    uvec2 item = unsorted_in(pass).at[min(thread_index(), count - 1)];
    uint digit = digit_of(item, pass);
    atomicOr(holders[thread / 32 * RADIX + digit], 1u << thread % 32);
    barrier();
    uint place =
        starts[digit] + bitCount(holders[thread / 32 * RADIX + digit] & (1u << thread % 32) - 1);
    for (uint word = 0; word < thread / 32; word++)
        place += bitCount(holders[word * RADIX + digit]);
    if (thread_index() < count) unsorted_in(pass + 1).at[place] = item;
}
