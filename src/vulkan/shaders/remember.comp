#version 460
// Before a scatter, keeps the records that it is the first to change since a view's last draw.
#define ARGUMENT gpu_scatter job
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"

// The tally has the period above the count, so that a new period starts from zero with no clearing.
uint take_move_number() {
    uvec4 callers = subgroupBallot(true);
    uint before;
    if (subgroupElect()) {
        uint64_t_array tally = uint64_t_array(job.moves.records);
        atomicMax(tally.at[0], uint64_t(job.moves.period) << 32);
        before = uint(atomicAdd(tally.at[0], uint64_t(subgroupBallotBitCount(callers))));
    }
    return 1 + subgroupBroadcastFirst(before) + subgroupBallotExclusiveBitCount(callers);
}

void main() {
    uint change = thread_index(), quads = job.quads_each;
    if (change * quads >= job.quad_count) return;
    uint index = job.indices.at[change];
    if (job.moves.marks.at[index].x == job.moves.period) return;
    bool same = true;
    for (uint i = 0; same && i < quads; i++)
        same = job.table.at[index * quads + i] == job.records.at[change * quads + i];
    if (same) return;
    uint move = take_move_number();
    for (uint i = 0; i < quads; i++)
        job.moves.records.at[move * quads + i] = job.table.at[index * quads + i];
    job.moves.marks.at[index] = uvec2(job.moves.period, move);
}
