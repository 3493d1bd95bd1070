// The opaque scene as glass and water mirror it. They are shaded after rays have been traced, so
// they march through the depth buffer instead, and keep the probes' light where that finds nothing.
#ifndef LIGHTING_SCREEN_REFLECTIONS_GLSL
#define LIGHTING_SCREEN_REFLECTIONS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"
#include "indirect/reflection_requests.glsl"
#include "lighting/transmission.glsl"

// `point` is in clip space. Returns how far it lies behind what its pixel shows.
float depth_past_surface(vec3 point, out vec2 spot) {
    spot = point.xy / clip_w(view.camera, point.z) + view.camera.middle;
    return point.z - depth_behind(clamp(ivec2(spot + 0.5), ivec2(0), view.size - 1), 0);
}

// What to add to the light that shading found.
vec3 screen_reflection(vec3 position, reflection_request request) {
    const int STEPS = 16, HALVINGS = 6;
    const float FIRST_STEP = 0.02, GROWTH = 1.5, THICKNESS = 0.04, FADING_EDGE = 0.05;
    vec3 start = clip_from_relative(view.camera, position),
         way = clip_from_relative(view.camera, position + request.lobe.direction * start.z) - start;
    float before = 0, after = FIRST_STEP, past = -1;
    vec2 spot = vec2(0);
    [[dont_unroll]] for (int i = 0; i < STEPS && past <= 0 && start.z + way.z * after > 0; i++) {
        past = depth_past_surface(start + way * after, spot);
        if (past <= 0) before = after, after *= GROWTH;
    }
    if (past <= 0) return vec3(0);
    [[dont_unroll]] for (int i = 0; i < HALVINGS; i++) {
        float middle = (before + after) / 2;
        bool is_past = depth_past_surface(start + way * middle, spot) > 0;
        before = is_past ? before : middle, after = is_past ? middle : after;
    }
    vec3 met = start + way * after;
    past = depth_past_surface(met, spot);
    vec2 margin = min(spot, view.size - 1 - spot) / (FADING_EDGE * view.size.y);
    float trust = clamp(min(margin.x, margin.y), 0, 1) *
                  (1 - smoothstep(0.5, 1, past / (THICKNESS * met.z))),
          roughness = request.lobe.roughness;
    return trust * (request.weight * radiance_behind(spot, blur_level(roughness),
                                                     request.lobe.direction, roughness) -
                    request.assumed);
}

#endif
