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
// any scale. `inside` reaches 1 past the map's border.
float filter_shadow(gpu_shadow_map map, vec3 position, vec3 normal, out float inside) {
    vec3 from_eye = position - map.eye_offset;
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
    float lit = 0;
    [[unroll]] for (int y = 0; y < 4; y++) {
        [[unroll]] for (int x = 0; x < 4; x++) {
            vec2 offset = first + ivec2(x, y) - spot, weight = 2 - abs(offset);
            float z = point.z + texel * (min(dot(slope, offset), 0) - 0.5);
            uint stored = map.cast_depths.at[(first.y + y) * map.size.x + first.x + x];
            if (stored <= depth_from_nearness(clip_nearness(map.camera, z)))
                lit += weight.x * weight.y;
        }
    }
    return lit / 16;
}

float shared_map_visibility(vec3 position, vec3 normal) {
    gpu_shadow_map map = frame.shared_map.at[0];
    map.eye_offset += relative_position(view.camera, frame.first_view.camera.eye_high, frame.first_view.camera.eye_low);
    float inside;
    return filter_shadow(map, position, normal, inside);
}

// The finest cascade that holds the point, fading into the next toward its edge.
float sun_visibility(vec3 position, vec3 normal) {
    float shade = 0, left = 1, for_shared_map = 0;
    for (uint i = 0; uses(FEATURE_SHADOWS) && i < frame.shadow_layout.cascade_count && left > 0;
         i++) {
        uint casters = IS_ONE_OF_MANY ? view.shadow_maps.at[i].casters : CASTERS_OWN;
        float inside = 1, lit = 1;
        if (casters != CASTERS_SHARED) lit = filter_shadow(view.shadow_maps.at[i], position, normal, inside);
        float share = left * min(inside, 1);
        shade += share * (1 - lit);
        left -= share;
        if ((casters & CASTERS_SHARED) != 0) for_shared_map += share * lit;
    }
    if (IS_ONE_OF_MANY && for_shared_map > 0) shade += for_shared_map * (1 - shared_map_visibility(position, normal));
    return 1 - shade;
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
                   ? filter_shadow(view.shadow_maps.at[view.shadows.lights[i].first_map + face], position, normal,
                                   inside)
                   : 1;
    }
    return 1;
}

#endif
