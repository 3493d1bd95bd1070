#version 460
// Copies each staged record to its place in a table, 16 bytes a thread.
#define ARGUMENT gpu_scatter job
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"

void main() {
    uint quad = thread_index();
    if (quad >= job.quad_count) return;
    uint index = job.indices.at[quad / job.quads_each];
    job.table.at[index * job.quads_each + quad % job.quads_each] = job.records.at[quad];
}
