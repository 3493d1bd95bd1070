#version 460
// Copies each staged record to its place in a table, 16 bytes a thread.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"

layout(push_constant, scalar) uniform arguments {
    gpu_scatter job;
};

void main() {
    uint quad = thread_index();
    if (quad >= job.quad_count) return;
    uint within = quad % job.quads_each;
    uint index = job.records.at[quad - within + job.quads_each - 1].w;
    job.table.at[index * job.quads_each + within] = job.records.at[quad];
}
