#version 460
// One group settles which round of marking counts, and lists as many unmarked pages as it lacks.
// The search goes round the pool like a clock's hand, so a page outlasts its last use for long.
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "shadows/pages.glsl"

// Many lights that keep moving get coarser shadows, as those do that overflow the pool. Whether a
// finer round would fit is not known, so now and then a calm view tries.
void choose_next_round(uint round) {
    const uint PATIENCE = 4, COARSEST_FOR_SPEED = 2, BETWEEN_TRIES = 64;
    uint affordable = paging.page_count / 3, drawn = paging_counts.dirty[round],
         busy = drawn > affordable ? paging.state.at[0].busy_draws + 1 : 0;
    bool is_too_busy = busy >= PATIENCE && round < COARSEST_FOR_SPEED,
         may_fit = 3 * paging_counts.marked[round] < paging.page_count ||
                   paging.stamp / MARKING_ROUNDS % BETWEEN_TRIES == 0;
    paging.state.at[0].busy_draws = is_too_busy ? 0 : busy;
    paging.state.at[0].first_round =
        round + uint(is_too_busy) - uint(round > 0 && may_fit && 3 * drawn < affordable);
}

void main() {
    uint round = first_round();
    while (round + 1 < MARKING_ROUNDS && paging_counts.marked[round] >= paging.page_count) round++;
    barrier();
    if (index_in_group() == 0) {
        choose_next_round(round);
        paging_counts.round = round;
        counts.casters_wanted = paging.state.at[0].casters_wanted;
        counts.casters_dropped = paging.state.at[0].casters_dropped;
        counts.pages_drawn = paging_counts.dirty[round];
    }
    uint missing = paging_counts.missing[round];
    if (missing == 0) return;

    uint usable = paging.page_count - 1, share = divide_up(usable, GROUP_SIZE),
         hand = paging.state.at[0].hand;
    uint first = hand + index_in_group() * share, end = min(first + share, hand + usable), own = 0;
    for (uint i = first; i < end; i++)
        own += uint(paging.pages.at[1 + i % usable].used != paging.stamp + round);
    uint all, at = group_prefix_sum(own, all);
    if (index_in_group() == 0) paging_counts.free_count = all;
    for (uint i = first; i < end && at < missing; i++) {
        if (paging.pages.at[1 + i % usable].used == paging.stamp + round) continue;
        paging.free_pages.at[at++] = 1 + i % usable;
        if (at == missing) paging.state.at[0].hand = (i + 1) % usable;
    }
}
