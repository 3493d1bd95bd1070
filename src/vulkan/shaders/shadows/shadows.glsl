// How much of the sun, or of a light, reaches a point.
#ifndef SHADOWS_SHADOWS_GLSL
#define SHADOWS_SHADOWS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"

// Percentage-closer filtering (Reeves, Salesin and Cook, 1987), with a tent over four by four
// depths. Each is compared with the surface's own plane there, and the point is first lifted by as
// much as simplified casters may stray. All of that is measured in texels and pixels, so it suits
// any scale. `eye` is what the map's offset counts from, and `inside` reaches 1 past the map's
// border.
float filter_shadow(gpu_shadow_map map, vec3 eye, vec3 position, vec3 normal, out float inside) {
    vec3 from_eye = position - eye - map.eye_offset;
    float texel =
        clip_w(map.camera, dot(from_eye, map.camera.forward)) / map.camera.pixels_per_meter;
    float pixel =
        clip_w(view.camera, dot(position, view.camera.forward)) / view.camera.pixels_per_meter;
    vec3 point = clip_from_relative(map.camera, from_eye + normal * (texel + 1.25 * pixel));
    vec2 spot = point.xy / clip_w(map.camera, point.z) + map.camera.middle;
    inside = min(min(spot.x, spot.y) - 1, map.size.x - 2.5 - max(spot.x, spot.y)) /
             (CASCADE_BORDER * map.size.x);
    if (map.casters == 0 || !(inside > 0) || !(point.z >= map.camera.near_clip))
        return inside = 0, 1;

    vec3 ray = map.camera.orthographic != 0 ? map.camera.forward : from_eye / point.z;
    vec2 slope = clamp(vec2(dot(normal, map.camera.right), dot(normal, map.camera.down)) /
                           max(-dot(normal, ray), 0.1),
                       -4, 4);
    ivec2 first = to_integers(floor(spot)) - 1;
    // Nearness is linear across the map, so each texel's takes only a sum.
    float nearness = clip_nearness(map.camera, point.z - 0.5 * texel);
    slope *= -texel * (map.camera.orthographic != 0 ? 1 : nearness * nearness);
    vec4 across = first.x - spot.x + vec4(0, 1, 2, 3), down = first.y - spot.y + vec4(0, 1, 2, 3);
    vec4 across_weights = 2 - abs(across), down_weights = 2 - abs(down);
    float lit = 0;
    [[unroll]] for (int y = 0; y < 4; y++) {
        uint_array row =
            uint_array(uint64_t(map.cast_depths) + 4 * ((first.y + y) * map.size.x + first.x));
        vec4 limits = nearness + max(slope.x * across + slope.y * down[y], 0), is_lit;
        [[unroll]] for (int x = 0; x < 4; x++) is_lit[x] =
            float(row.at[x] <= depth_from_nearness(limits[x]));
        lit += down_weights[y] * dot(is_lit, across_weights);
    }
    return lit / 16;
}

// The finest cascade that holds the point, fading into the next toward its edge. A batch's shared
// map comes after the cascades.
float sun_visibility(vec3 position, vec3 normal) {
    float shadowed = 0, unassigned = 1, for_shared_map = 0;
    uint count = uses(FEATURE_SHADOWS) ? frame.shadow_layout.cascade_count : 0;
    for (uint i = 0; i < count || (IS_ONE_OF_MANY && for_shared_map > 0);) {
        bool is_shared = IS_ONE_OF_MANY && i == count;
        uint64_t map = is_shared ? uint64_t(frame.shared_map)
                                 : uint64_t(view.shadow_maps) + SHADOW_MAP_SIZE * i;
        uint casters = IS_ONE_OF_MANY ? gpu_shadow_map_array(map).at[0].casters : CASTERS_OWN;
        vec3 eye = is_shared
                       ? relative_position(view.camera, frame.shared_map.at[0].camera.eye_high,
                                           frame.shared_map.at[0].camera.eye_low)
                       : vec3(0);
        float inside = 1, lit = 1;
        if (casters != CASTERS_SHARED)
            lit = filter_shadow(gpu_shadow_map_array(map).at[0], eye, position, normal, inside);
        if (is_shared) return 1 - shadowed - for_shared_map * (1 - lit);
        float share = unassigned * min(inside, 1);
        shadowed += share * (1 - lit);
        unassigned -= share;
        if ((casters & CASTERS_SHARED) != 0) for_shared_map += share * lit;
        i = unassigned > 0 ? i + 1 : count;
    }
    return 1 - shadowed;
}

// Numbered as gpu_shadowed_light says, given a direction in the first face's right, down and ahead.
uint cube_face(vec3 direction) {
    vec3 size = abs(direction);
    if (size.z >= max(size.x, size.y)) return direction.z > 0 ? 0 : 5;
    return size.x >= size.y ? (direction.x > 0 ? 1 : 2) : (direction.y > 0 ? 3 : 4);
}

float light_visibility(uint number, gpu_view_light light, vec3 position, vec3 normal) {
    for (uint i = 0; uses(FEATURE_SHADOWS) && i < view.shadows.light_count; i++) {
        if (view.shadows.lights[i].light != number) continue;
        uint face = cube_face((position - light.position) * axes_around(light.direction));
        float inside;
        return face < view.shadows.lights[i].faces
                   ? filter_shadow(view.shadow_maps.at[view.shadows.lights[i].first_map + face],
                                   vec3(0), position, normal, inside)
                   : 1;
    }
    return 1;
}

#endif
