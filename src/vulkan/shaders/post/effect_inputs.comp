#version 460
// Writes each pixel's depth, id and normal, for users' full-screen effects to read.
#define ARGUMENT gpu_effect_job job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "output/normals.glsl"

void main() {
    const float FAR = 1e9;
    ivec2 pixel = thread_pixel();
    if (any(greaterThanEqual(pixel, view.size))) return;
    uint64_t depth_id = view.visibility.at[pixel_index(pixel)];
    vec3 normal = uses(FEATURE_EFFECT_SHADERS) ? normal_at(pixel) : vec3(0);
    job.surfaces.at[pixel_index(pixel)] =
        uvec4(floatBitsToUint(min(metric_depth(depth_id), FAR)), owner_of(depth_id),
              packSnorm2x16(normal.xy), floatBitsToUint(normal.z));
}
