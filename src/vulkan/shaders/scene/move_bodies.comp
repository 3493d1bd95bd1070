#version 460
// Makes each part's transform from its body's pose, for a scatter into the table of transforms.
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "vulkan/shaders/interface/bodies.h"

layout(push_constant, scalar) uniform arguments {
    gpu_bodies_job job;
};

vec3 read_three(float_array floats, uint first) {
    return vec3(floats.at[first], floats.at[first + 1], floats.at[first + 2]);
}

// By bits, since a driver may assume that floats are finite.
bool is_usable(vec4 values) {
    const float LARGEST = 1e15;
    return all(lessThan(floatBitsToUint(values) & 0x7FFFFFFFu, uvec4(floatBitsToUint(LARGEST))));
}

vec3 rotated(vec4 q, vec3 v) {
    return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void main() {
    uint number = thread_index();
    if (number >= job.part_count) return;
    gpu_body_part part = job.parts.at[number];
    vec3 position = read_three(job.positions, part.body * job.position_stride);
    uint first = part.body * job.rotation_stride;
    vec4 q = vec4(read_three(job.rotations, first), job.rotations.at[first + 3]);
    if (job.w_first != 0) q = q.yzwx;

    gpu_transform moved = job.transforms.at[part.object];
    if (job.objects.at[part.object].generation == part.generation && moved.socket == 0 &&
        is_usable(vec4(position, 0)) && is_usable(q)) {
        q = dot(q, q) > 1e-30 ? normalize(q) : vec4(0, 0, 0, 1);
        moved = gpu_transform(position + rotated(q, part.origin), vec3(0), rotated(q, part.axis_x),
                              rotated(q, part.axis_y), rotated(q, part.axis_z), 0);
    }
    job.records.at[number] = moved;
    job.indices.at[number] = part.object;
}
