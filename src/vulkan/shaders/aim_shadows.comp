#version 460
// A thread aims each shadow map. Cascades are fitted to the depths that this very frame shows, so
// they suit any scale with no setting. They are spheres with a few fixed sizes, moved in whole
// texels, so their shadows do not crawl as the camera moves or turns.
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"

#define shadows frame.shadow_maps

gpu_shadow_map start_map(uint size, uint64_t first_depth) {
    gpu_shadow_map map;
    map.lens = frame.lens;
    map.lens.middle = vec2(size - 1) / 2;
    map.lens.far_depth = 1;
    map.shadow_depths = uint_array(shadows.depths + 4 * first_depth);
    map.size = ivec2(size);
    map.in_use = map.coarseness = 1;
    map.served = vec4(0);
    for (uint i = 0; i < CASTER_BOUNDS; i++) map.bounds[i] = vec4(0);
    return map;
}

// The distances ahead that a cascade covers. False if fewer cascades are enough.
bool cascade_slice(uint number, out vec2 slice) {
    bool orthographic = frame.lens.orthographic != 0;
    vec2 seen = frame.focus * vec2(0.25, 2);
    if (counts.nearest_receiver != 0)
        seen = vec2(distance_from_depth(counts.nearest_receiver, orthographic),
                    distance_from_depth(counts.farthest_receiver, orthographic));
    if (orthographic) {
        float count = clamp(ceil((seen.y - seen.x) * frame.lens.scale / length(vec2(frame.size))),
                            1, CASCADES);
        slice = mix(seen.xx, seen.yy, vec2(number, number + 1) / count);
        return number < count;
    }
    const float USUAL_RATIO = 2.5, MOST_RATIO = 5, FARTHEST = 1000;
    seen.y = min(seen.y, max(seen.x * FARTHEST, frame.focus * 8));
    float octaves = log2(seen.y / seen.x),
          count = clamp(ceil(octaves / log2(USUAL_RATIO)), 1, CASCADES);
    slice =
        seen.y * exp2(min(octaves / count, log2(MOST_RATIO)) * (vec2(number, number + 1) - count));
    if (number == 0) slice.x = seen.x;
    return number < count;
}

// The smallest of 1, 1.5, 2, 3, 4, 6 and so on that is at least `size`.
float round_size_up(float size) {
    int exponent;
    float fraction = frexp(size, exponent);
    return ldexp(fraction > 0.75 ? 1.0 : 0.75, exponent);
}

gpu_shadow_map aim_cascade(uint number) {
    uint size = shadows.cascade_size;
    gpu_shadow_map map = start_map(size, uint64_t(number) * size * size);
    vec2 slice;
    map.in_use = uint(cascade_slice(number, slice));
    float corner = length(vec2(frame.size) / 2) / frame.lens.scale, ahead = (slice.x + slice.y) / 2;
    if (frame.lens.orthographic == 0) ahead = min(ahead * (1 + corner * corner), slice.y);
    float radius = length(vec2(slice.y - ahead, corner * lens_w(frame.lens, slice.y)));
    float texel = round_size_up(max(2.05 * radius / size, 4 * shadows.eye_unit));

    mat2x3 across = mat2x3(shadows.sun_right, shadows.sun_down);
    int64_t units = int64_t(min(texel / shadows.eye_unit, 1e18));
    vec2 phase = vec2(shadows.eye_across_sun[0] % units, shadows.eye_across_sun[1] % units) *
                 shadows.eye_unit;
    vec3 center = frame.lens.forward * ahead;
    map.eye_offset = across * (round((center * across + phase) / texel) * texel - phase) +
                     frame.sky_light.to_sun * dot(center, frame.sky_light.to_sun);
    map.lens.right = shadows.sun_right, map.lens.down = shadows.sun_down;
    map.lens.forward = -frame.sky_light.to_sun;
    map.lens.scale = 1 / texel;
    map.lens.near_clip = -1e30;
    map.lens.orthographic = 1;
    return map;
}

// An edge of the view's pyramid, with room for the lift that shadows.glsl gives a point.
vec3 view_edge(uint corner) {
    const float ROOM = 4;
    return pixel_ray(mix(vec2(-ROOM), frame.size + ROOM, bvec2(corner + 1 & 2, corner & 2)));
}

// Shadows reach the view only from the pyramid swept toward the sun. Each side of that is a side of
// the pyramid, or holds one of its edges and the sun.
void bound_casters(inout gpu_shadow_map map) {
    const float ROUNDING = 1e-5;
    vec3 to_sun = frame.sky_light.to_sun;
    for (uint i = 0; i < CASTER_BOUNDS; i++) {
        vec3 normal = unit_or(cross(view_edge(i), i < 4 ? view_edge(i + 1) : to_sun), vec3(0));
        if (dot(normal, frame.lens.forward) < 0) normal = -normal;
        bool holds_all = dot(normal, to_sun) > -ROUNDING;
        for (uint edge = 0; edge < 4; edge++)
            holds_all = holds_all && dot(normal, normalize(view_edge(edge))) > -ROUNDING;
        if (holds_all)
            map.bounds[i] = vec4(normal * mat3(map.lens.right, map.lens.down, map.lens.forward),
                                 dot(normal, map.eye_offset));
    }
}

void narrow_cascade(inout gpu_shadow_map map, uint number) {
    if (frame.lens.orthographic == 0) bound_casters(map);
    if (number == 0) return;
    gpu_shadow_map finer = aim_cascade(number - 1);
    map.served.xy = (finer.eye_offset - map.eye_offset) * mat2x3(map.lens.right, map.lens.down);
    map.served.z = ((0.5 - CASCADE_BORDER) * finer.size.x - 3) / finer.lens.scale;
}

gpu_shadow_map aim_face(uint number) {
    const float WITH_BORDER = 0.9;
    uint size = shadows.face_size, cascades = shadows.cascade_count, i = 0;
    gpu_shadow_map map =
        start_map(size, uint64_t(cascades) * shadows.cascade_size * shadows.cascade_size +
                            (number - cascades) * size * size);
    while (number >= shadows.lamps[i].first_map + shadows.lamps[i].faces) i++;
    gpu_lamp lamp = frame.lamps.at[shadows.lamps[i].light];
    uint face = number - shadows.lamps[i].first_map;
    mat3 axes = axes_around(lamp.direction);
    vec3 ahead = face == 0   ? axes[2]
                 : face == 5 ? -axes[2]
                             : (face < 3 ? axes[0] : axes[1]) * (face % 2 == 1 ? 1 : -1);
    // Along the cube's edges, or its corners would be missed.
    vec3 right = face == 0 || face == 5 ? axes[0] : axes[2];
    map.eye_offset = lamp.position;
    map.lens.right = right, map.lens.down = cross(ahead, right), map.lens.forward = ahead;
    map.lens.scale = WITH_BORDER * size / 2;
    map.lens.near_clip = 0.002 * min(frame.focus, 1 / lamp.inverse_range);
    map.lens.far_depth = depth_from_nearness(lamp.inverse_range);
    map.lens.orthographic = 0;
    return map;
}

void main() {
    const float TEXELS_OF_ERROR = 0.6;
    uint number = thread_index();
    if (number >= shadows.map_count) return;
    gpu_shadow_map map;
    if (number < shadows.cascade_count)
        map = aim_cascade(number);
    else
        map = aim_face(number);
    if (number < shadows.cascade_count && frame_has(FRAME_CULL_FRUSTUM))
        narrow_cascade(map, number);
    map.lens.eye_low += map.eye_offset;
    map.cull_lens = map.lens;
    map.detail_errors =
        vec4(frame.detail_errors.x > 0 ? 1 : 0, 4, 16, 1e20) * (TEXELS_OF_ERROR / map.lens.scale);
    map.object_limit = map.in_use * frame.object_limit;
    map.caster_limit = map.in_use * frame.blending.billboard_limit;
    shadows.maps.at[number] = map;
}
