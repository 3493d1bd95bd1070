#version 460
// Before a scatter, keeps the records that it is the first to change since a view's last draw.
#define ARGUMENT gpu_scatter job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"

// The counter has the period above the count, so that a new period starts from zero with no
// clearing.
uint take_history_entry() {
    uvec4 callers = subgroupBallot(true);
    uint before;
    if (subgroupElect()) {
        uint64_t_array packed_count = uint64_t_array(job.history.records);
        atomicMax(packed_count.at[0], uint64_t(job.history.period) << 32);
        before = uint(atomicAdd(packed_count.at[0], uint64_t(subgroupBallotBitCount(callers))));
    }
    return 1 + subgroupBroadcastFirst(before) + subgroupBallotExclusiveBitCount(callers);
}

void main() {
    uint change = thread_index(), words = job.words_each;
    if (change * words >= job.word_count) return;
    uint index = job.indices.at[change];
    if (job.history.marks.at[index].x == job.history.period) return;
    bool same = true;
    for (uint i = 0; same && i < words; i++)
        same = job.table.at[index * words + i] == job.records.at[change * words + i];
    if (same) return;
    uint entry = take_history_entry();
    for (uint i = 0; i < words; i++)
        job.history.records.at[entry * words + i] = job.table.at[index * words + i];
    job.history.marks.at[index] = uvec2(job.history.period, entry);
}
