#version 460
// Runs one of the view's full-screen effects on its light.
#define ARGUMENT gpu_effect_job job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/packing.glsl"
#include "common/workgroup.glsl"
#include "materials/user_shaders.glsl"
#include "output/labels.glsl"

void main() {
    const float FAR = 1e9;
    ivec2 pixel = thread_pixel();
    if (any(greaterThanEqual(pixel, view.size))) return;
    uint index = pixel_index(pixel);
    uint64_t depth_id = view.visibility.at[index];
    vec4 light = unpack_halves(view.composed.at[index]);
    float z = min(metric_depth(depth_id), FAR);
    start_hook(job.shader, 0, owner_of(depth_id), pixel, false);
    put_hook(HOOK_COLOR, vec4(light.rgb / (light.a > 0 ? light.a : 1), light.a));
    put_hook(HOOK_POSITION,
             vec4(world_position(view.camera, pixel_origin(pixel) + pixel_ray(pixel) * z), z));
    put_hook(HOOK_TO_EYE, vec4(-normalize(pixel_ray(pixel)), 0));
    put_hook(HOOK_SIZE, vec4(view.size, 0, 0));
    hook_words[HOOK_PICTURES] =
        uvec4(unpackUint2x32(uint64_t(view.composed)), unpackUint2x32(uint64_t(job.surfaces)));
    hook_call_effect = shader_at(job.shader).tag;
    light = max(get_finite_hook(HOOK_COLOR), 0);
    job.light.at[index] = pack_halves(vec4(light.rgb, 1) * min(light.a, 1));
}
