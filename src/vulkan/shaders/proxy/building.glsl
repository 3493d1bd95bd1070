// What the passes that build the proxy scene share.
#ifndef PROXY_BUILDING_GLSL
#define PROXY_BUILDING_GLSL

#include "common/prelude.glsl"
#include "common/lists.glsl"

#define proxy frame.proxy_scene

gpu_list_array object_list(uint round) {
    return nth_list(uint64_t(proxy.counters), round);
}

gpu_list_array meshlet_list(uint round) {
    return nth_list(uint64_t(proxy.counters), PROXY_ROUNDS + round);
}

// As a share of the view scale.
float round_error(uint round) {
    return (round + 1 < PROXY_ROUNDS ? 1 << round : 2 << round) / 256.0;
}

// What LOD goes by: a camera at the origin, to which a radian is a pixel.
gpu_camera proxy_camera() {
    gpu_camera camera = view.camera;
    camera.eye_low += proxy.origin;
    camera.focal = vec2(camera.pixels_per_meter = 1), camera.principal = vec2(0);
    camera.near_clip = proxy.least_scale;
    camera.orthographic = 0;
    return camera;
}

bool has_overflowed(uint round) {
    uvec2 meshlets = list_totals(meshlet_list(round));
    return max(list_totals(object_list(round)).x, meshlets.x) > proxy.meshlet_capacity ||
           meshlets.y > proxy.triangle_capacity;
}

// If even the last round has overflowed, some triangles are left out.
uint final_round() {
    uint round = proxy.counters.at[0].first_round;
    while (round + 1 < PROXY_ROUNDS && has_overflowed(round)) round++;
    return round;
}

#endif
