#version 460
// Turns the keys of a rectangle of pixels into what a program reads.
#define ARGUMENT gpu_export job
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "owners.glsl"

uint depth_value(uint64_t key) {
    const uint INFINITE = 0x7F800000u;
    bool orthographic = frame.lens.orthographic != 0;
    float z = distance_from_depth(key_depth(key), orthographic);
    if (job.kind == EXPORT_DEPTH) return key != 0 ? floatBitsToUint(z) : INFINITE;
    vec2 range = job.nearness_range;
    float nearness = key == 0 ? min(range.x, range.y) : orthographic ? -z : 1 / z;
    return floatBitsToUint(clamp((nearness - range.x) / (range.y - range.x), 0, 1));
}

void main() {
    uint i = thread_index();
    if (i >= job.count) return;
    uint index =
        pixel_index(job.corner + ivec2((job.first + i) % job.width, (job.first + i) / job.width));
    if (job.kind == EXPORT_OWNERS) {
        uint owner = key_owner(frame.pick_keys.at[index]);
        uvec2_array(job.destination).at[i] = uvec2(owner, owner_generation(owner));
    } else if (job.kind == EXPORT_COLOR) {
        job.destination.at[i] = frame.picture.at[index];
    } else {
        job.destination.at[i] = job.kind == EXPORT_IDS ? key_owner(frame.keys.at[index])
                                                       : depth_value(frame.keys.at[index]);
    }
}
