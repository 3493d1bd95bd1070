#version 460
// Turns keys into the ids or the depths that a program reads.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"

layout(push_constant, scalar) uniform arguments {
    gpu_export job;
};

void main() {
    const uint INFINITE = 0x7F800000u;
    if (thread_index() >= job.count) return;
    uint64_t key = job.keys.at[job.first + thread_index()];
    uint value = job.ids != 0 ? 0 : INFINITE;
    // A billboard's id is already what the program expects.
    uint id = key_id(key);
    if (key != 0 && job.ids != 0)
        value = id >= job.first_billboard_id ? id : job.slots.at[id >> MESHLET_TRIANGLE_BITS].object;
    if (key != 0 && job.ids == 0) value = floatBitsToUint(distance_from_depth(key_depth(key), job.orthographic != 0));
    job.destination.at[thread_index()] = value;
}
