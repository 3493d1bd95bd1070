#version 460
// A thread fits each of the view's shadow maps. Cascades follow the depths that this very frame
// shows, so they suit any scale (Lauritzen, Salvi and Lefohn, Sample Distribution Shadow Maps,
// 2011). They are spheres of a few fixed sizes, moved in whole texels, so that shadows do not
// crawl.
//
// A batch's cameras would each draw the objects of world 0 again. So those go in one shared map
// around them all, which stands in for them in most cascades.
#pragma many_views(also)
#define ARGUMENT uint stage
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"

#define maps frame.shadow_layout

gpu_shadow_map start_map(uint size, uint64_t depths, uint64_t first_depth) {
    gpu_shadow_map map;
    map.camera = view.camera;
    map.camera.middle = vec2(size - 1) / 2;
    map.camera.principal = vec2(0);
    map.camera.far_depth = 1;
    map.cast_depths = uint_array(depths + 4 * first_depth);
    map.size = ivec2(size);
    map.objects_seen = view.objects_seen, map.billboards_seen = view.billboards_seen;
    map.layers = view.shadow_layers;
    map.first_object = 0;
    map.casters = CASTERS_OWN, map.coarseness = 1;
    map.finer_square = map.eye_offset = vec3(0);
    for (uint i = 0; i < CASTER_BOUNDS; i++) map.caster_planes[i] = vec4(0);
    return map;
}

// The distances ahead that a cascade covers. False if fewer cascades are enough.
bool cascade_slice(uint number, out vec2 slice) {
    bool orthographic = view.camera.orthographic != 0;
    vec2 seen = view.camera.focus * vec2(0.25, 2);
    if (counts.nearest_receiver != 0)
        seen = vec2(distance_from_depth(counts.nearest_receiver, orthographic),
                    distance_from_depth(counts.farthest_receiver, orthographic));
    if (orthographic) {
        float count =
            clamp(ceil((seen.y - seen.x) * view.camera.pixels_per_meter / length(vec2(view.size))),
                  1, maps.cascade_count);
        slice = mix(seen.xx, seen.yy, vec2(number, number + 1) / count);
        return number < count;
    }
    const float USUAL_RATIO = 2.5, MOST_RATIO = 5, FARTHEST = 1000;
    seen.y = min(seen.y, max(seen.x * FARTHEST, view.camera.focus * 8));
    float octaves = log2(seen.y / seen.x),
          count = clamp(ceil(octaves / log2(USUAL_RATIO)), 1, maps.cascade_count);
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

// `texel` is a size that round_size_up gives.
void aim_along_sun(inout gpu_shadow_map map, vec3 center, float texel) {
    mat2x3 across = mat2x3(maps.sun_right, maps.sun_down);
    int64_t units = int64_t(min(texel / view.shadows.eye_unit, 1e18));
    vec2 phase =
        vec2(view.shadows.eye_across_sun[0] % units, view.shadows.eye_across_sun[1] % units) *
        view.shadows.eye_unit;
    map.eye_offset = across * (round((center * across + phase) / texel) * texel - phase) +
                     frame.sky_light.to_sun * dot(center, frame.sky_light.to_sun);
    map.camera.right = maps.sun_right, map.camera.down = maps.sun_down;
    map.camera.forward = -frame.sky_light.to_sun;
    map.camera.focal = vec2(map.camera.pixels_per_meter = 1 / texel);
    map.camera.near_clip = -1e30;
    map.camera.orthographic = 1;
}

float texel_to_hold(float radius, uint size) {
    return round_size_up(max(2.05 * radius / size, 4 * view.shadows.eye_unit));
}

gpu_shadow_map aim_cascade(uint number) {
    uint size = maps.cascade_size;
    gpu_shadow_map map =
        start_map(size, uint64_t(view.shadow_depths), uint64_t(number) * size * size);
    vec2 slice;
    if (!cascade_slice(number, slice)) map.casters = 0;
    vec3 axis = pixel_ray(view.camera.middle);
    float corner = length(vec2(view.size) / 2 / view.camera.focal), ahead = (slice.x + slice.y) / 2;
    if (view.camera.orthographic == 0) ahead = min(ahead * (1 + corner * corner), slice.y);
    float radius = length(vec2(slice.y - ahead, corner * clip_w(view.camera, slice.y)));
    radius += distance(axis, view.camera.forward) * max(slice.y - ahead, ahead - slice.x);
    aim_along_sun(map, axis * ahead, texel_to_hold(radius, size));
    return map;
}

// By the first view, once bound_casters.comp has run.
void aim_shared_map() {
    vec4 most;
    [[unroll]] for (int i = 0; i < 4; i++) most[i] =
        counts.caster_bounds[i] != 0 ? -distance_from_depth(counts.caster_bounds[i], true) : 0;
    vec2 half_size = (most.xy + most.zw) / 2;
    gpu_shadow_map map = start_map(maps.shared_size, uint64_t(frame.shared_depths), 0);
    aim_along_sun(map, mat2x3(maps.sun_right, maps.sun_down) * (most.xy - half_size),
                  texel_to_hold(max(half_size.x, half_size.y), maps.shared_size));
    map.camera.eye_low += map.eye_offset;
    map.eye_offset = vec3(0);
    map.objects_seen = gpu_member_range(0, maps.shared_objects);
    map.billboards_seen.count = 0;
    frame.shared_map.at[0] = map;
}

// The shared map will do if it is nearly as fine as the cascade, or as the pixels at the target.
void leave_to_shared_map(inout gpu_shadow_map cascade) {
    if (!IS_ONE_OF_MANY || maps.shared_size == 0 || cascade.casters == 0) return;
    float needed = min(cascade.camera.pixels_per_meter / 2,
                       view.camera.pixels_per_meter / clip_w(view.camera, view.camera.focus));
    if (frame.shared_map.at[0].camera.pixels_per_meter < needed) return;
    cascade.first_object = maps.shared_objects;
    bool has_own =
        cascade.objects_seen.count > maps.shared_objects || cascade.billboards_seen.count > 0;
    cascade.casters = CASTERS_SHARED | (has_own ? CASTERS_OWN : 0);
}

// An edge of the view's pyramid, with room for the lift that shadows.glsl gives a point.
vec3 view_edge(uint corner) {
    const float ROOM = 4;
    return pixel_ray(mix(vec2(-ROOM), view.size + ROOM, bvec2(corner + 1 & 2, corner & 2)));
}

// Shadows reach the view only from the pyramid swept toward the sun. Each side of that is a side of
// the pyramid, or holds one of its edges and the sun.
void add_caster_planes(inout gpu_shadow_map map) {
    const float ROUNDING = 1e-5;
    vec3 to_sun = frame.sky_light.to_sun;
    for (uint i = 0; i < CASTER_BOUNDS; i++) {
        vec3 normal = unit_or(cross(view_edge(i), i < 4 ? view_edge(i + 1) : to_sun), vec3(0));
        if (dot(normal, pixel_ray(view.camera.middle)) < 0) normal = -normal;
        bool holds_all = dot(normal, to_sun) > -ROUNDING;
        for (uint edge = 0; edge < 4; edge++)
            holds_all = holds_all && dot(normal, normalize(view_edge(edge))) > -ROUNDING;
        if (holds_all)
            map.caster_planes[i] =
                vec4(normal * mat3(map.camera.right, map.camera.down, map.camera.forward),
                     dot(normal, map.eye_offset));
    }
}

void narrow_cascade(inout gpu_shadow_map map, uint number) {
    const uint FEW = 8;
    if (view.camera.orthographic == 0 &&
        (!IS_ONE_OF_MANY || view.objects_seen.count + view.billboards_seen.count > FEW))
        add_caster_planes(map);
    if (number == 0) return;
    gpu_shadow_map finer = aim_cascade(number - 1);
    map.finer_square.xy =
        (finer.eye_offset - map.eye_offset) * mat2x3(map.camera.right, map.camera.down);
    map.finer_square.z =
        ((0.5 - CASCADE_BORDER) * finer.size.x - 3) / finer.camera.pixels_per_meter;
}

gpu_shadow_map aim_face(uint number) {
    const float WITH_BORDER = 0.9;
    uint size = maps.face_size, cascades = maps.cascade_count, i = 0;
    gpu_shadow_map map = start_map(size, uint64_t(view.shadow_depths),
                                   uint64_t(cascades) * maps.cascade_size * maps.cascade_size +
                                       (number - cascades) * size * size);
    while (i < view.shadows.light_count &&
           number >= view.shadows.lights[i].first_map + view.shadows.lights[i].faces)
        i++;
    if (i == view.shadows.light_count) return map.casters = 0, map;
    gpu_view_light light = view.lights.at[view.shadows.lights[i].light];
    uint face = number - view.shadows.lights[i].first_map;
    mat3 axes = axes_around(light.direction);
    vec3 ahead = face == 0   ? axes[2]
                 : face == 5 ? -axes[2]
                             : (face < 3 ? axes[0] : axes[1]) * (face % 2 == 1 ? 1 : -1);
    // Along the cube's edges, or its corners would be missed.
    vec3 right = face == 0 || face == 5 ? axes[0] : axes[2];
    map.eye_offset = light.position;
    map.camera.right = right, map.camera.down = cross(ahead, right), map.camera.forward = ahead;
    map.camera.focal = vec2(map.camera.pixels_per_meter = WITH_BORDER * size / 2);
    map.camera.near_clip = 0.002 * min(view.camera.focus, 1 / light.inverse_range);
    map.camera.far_depth = depth_from_nearness(light.inverse_range);
    map.camera.orthographic = 0;
    return map;
}

void fit_own_map(uint number) {
    gpu_shadow_map map;
    if (number < maps.cascade_count) {
        map = aim_cascade(number);
        if (frame_has(FRAME_CULL_FRUSTUM)) narrow_cascade(map, number);
        leave_to_shared_map(map);
    } else {
        map = aim_face(number);
    }
    map.camera.eye_low += map.eye_offset;
    if ((map.casters & CASTERS_OWN) == 0) map.objects_seen.count = map.billboards_seen.count = 0;
    view.shadow_maps.at[number] = map;
}

void main() {
    if (IS_ONE_OF_MANY && stage == FIT_SHARED_MAP && thread_index() == 0) aim_shared_map();
    if (stage == FIT_OWN_MAPS && thread_index() < maps.map_count) fit_own_map(thread_index());
}
