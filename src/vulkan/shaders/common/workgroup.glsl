// Numbering threads, and working as a group. Define GROUP_SIZE first.
#ifndef COMMON_WORKGROUP_GLSL
#define COMMON_WORKGROUP_GLSL

#include "common/prelude.glsl"

layout(local_size_x = GROUP_SIZE) in;

// See pipelines_dispatch_rows.
uint group_row() {
    if (IS_ONE_OF_MANY) return gl_WorkGroupID.y;
    return gl_WorkGroupID.y * gl_NumWorkGroups.z + gl_WorkGroupID.z;
}

// Those of this view.
uint group_count() {
    return gl_NumWorkGroups.x * gl_NumWorkGroups.y * (IS_ONE_OF_MANY ? 1 : gl_NumWorkGroups.z);
}

uint group_index() {
    return group_row() * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// Numbered by subgroup, which Vulkan does not promise of gl_LocalInvocationIndex.
uint index_in_group() {
    return gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
}

uint thread_index() {
    return group_index() * GROUP_SIZE + index_in_group();
}

// Eight by four pixels stay together.
ivec2 pixel_within_tile() {
    uint i = index_in_group();
    return ivec2((i & 7) | (i >> 2 & 8), (i >> 3 & 3) | (i >> 4 & 12));
}

// This thread's pixel under frame_run_pixels.
ivec2 thread_pixel() {
    if (uses(FEATURE_ON_CPU))
        return ivec2(gl_WorkGroupID.x * GROUP_SIZE + index_in_group(), group_row());
    return ivec2(uvec2(gl_WorkGroupID.x, group_row()) * TILE_SIZE) + pixel_within_tile();
}

shared uint subgroup_sums[GROUP_SIZE / 4];

// The sum of `value` over the threads before this one. The whole group must call it.
uint group_prefix_sum(uint value, out uint total) {
    uint through = subgroupInclusiveAdd(value);
    barrier();
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) subgroup_sums[gl_SubgroupID] = through;
    barrier();
    uint before = through - value;
    total = 0;
    for (uint i = 0; i < gl_NumSubgroups; i++) {
        before += i < gl_SubgroupID ? subgroup_sums[i] : 0;
        total += subgroup_sums[i];
    }
    return before;
}

shared uint agreed;

// The least `value` in the group. The whole group must call it.
uint group_min(uint value) {
    barrier();
    if (index_in_group() == 0) agreed = ~0u;
    barrier();
    value = subgroupMin(value);
    if (subgroupElect()) atomicMin(agreed, value);
    barrier();
    return agreed;
}

uint group_max(uint value) {
    return ~group_min(~value);
}

// The bits that any thread has. The whole group must call it.
uint group_or(uint bits) {
    barrier();
    if (index_in_group() == 0) agreed = 0;
    barrier();
    bits = subgroupOr(bits);
    if (subgroupElect()) atomicOr(agreed, bits);
    barrier();
    return agreed;
}

#endif
