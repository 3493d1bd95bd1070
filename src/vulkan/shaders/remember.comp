#version 460
// Before a scatter, keeps the records that it will replace, so that motion can be worked out.
#define ARGUMENT gpu_scatter job
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"

void main() {
    uint quad = thread_index(), within = quad % job.quads_each;
    if (quad >= job.quad_count) return;
    uint index = job.indices.at[quad / job.quads_each],
         move = job.moves.count + quad / job.quads_each;
    uint first = move * (job.quads_each + 1);
    job.moves.records.at[first + within] = job.table.at[index * job.quads_each + within];
    if (within != 0) return;
    job.moves.records.at[first + job.quads_each].x = index;
    job.moves.numbers.at[index] = move;
}
