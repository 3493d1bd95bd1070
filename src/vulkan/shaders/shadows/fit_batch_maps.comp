#version 460
// A thread fits each of a camera's shadow maps. Cascades follow the depths that this very frame
// shows, so they suit any scale (Lauritzen, Salvi and Lefohn, Sample Distribution Shadow Maps,
// 2011). They are spheres of a few fixed sizes, moved in whole texels, so that shadows do not
// crawl.
//
// A batch's cameras would each draw the objects of world 0 again. So those go in one shared map
// around them all, which stands in for them in most cascades.
#pragma many_views(only)
#define ARGUMENT uint stage
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "culling/screen_bounds.glsl"
#include "shadows/projection.glsl"

#define maps frame.shadow_layout

gpu_shadow_map start_map(uint size, uint64_t depths, uint64_t first_depth) {
    gpu_shadow_map map;
    map.cast_depths = uint_array(depths + 4 * first_depth);
    map.size = ivec2(size);
    map.objects_seen = view.objects_seen, map.billboards_seen = view.billboards_seen;
    map.layers = view.shadow_layers;
    map.first_object = 0;
    map.casters = CASTERS_OWN;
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

void aim(inout gpu_shadow_map map, gpu_shadow_projection projection) {
    map.camera = shadow_camera(projection, projection.middle);
    map.eye_offset = projection.origin;
}

// Around a sphere.
void aim_along(inout gpu_shadow_map map, vec3 direction, vec3 center, float radius) {
    float texel = round_size_up(max(2.05 * radius / map.size.x, 1e-8 * view.camera.focus));
    vec3 anchor;
    vec2 steps;
    vec3 origin = snap_to_grid(direction, center, texel, texel, anchor, steps);
    aim(map, orthographic_projection(direction, origin, texel, map.size.x));
}

void aim_cascade(inout gpu_shadow_map map, vec3 direction, uint number) {
    vec2 slice;
    if (!cascade_slice(number, slice)) map.casters = 0;
    vec3 axis = pixel_ray(view.camera.middle);
    float corner = length(vec2(view.size) / 2 / view.camera.focal), ahead = (slice.x + slice.y) / 2;
    if (view.camera.orthographic == 0) ahead = min(ahead * (1 + corner * corner), slice.y);
    float radius = length(vec2(slice.y - ahead, corner * clip_w(view.camera, slice.y)));
    radius += distance(axis, view.camera.forward) * max(slice.y - ahead, ahead - slice.x);
    aim_along(map, direction, axis * ahead, radius);
}

// By the first view, once bound_casters.comp has run.
void aim_shared_map() {
    vec4 most;
    [[unroll]] for (int i = 0; i < 4; i++) most[i] =
        counts.caster_bounds[i] != 0 ? -distance_from_depth(counts.caster_bounds[i], true) : 0;
    vec2 half_size = (most.xy + most.zw) / 2;
    gpu_shadow_map map = start_map(maps.shared_size, uint64_t(frame.shared_depths), 0);
    vec3 direction = -frame.sky_light.to_sun;
    aim_along(map, direction, mat2x3(axes_around(direction)) * (most.xy - half_size),
              max(half_size.x, half_size.y));
    map.eye_offset = vec3(0);
    map.objects_seen = gpu_member_range(0, maps.shared_objects);
    map.billboards_seen.count = 0;
    frame.shared_map.at[0] = map;
}

// The shared map will do if it is nearly as fine as the cascade, or as the pixels at the target.
void leave_to_shared_map(inout gpu_shadow_map cascade) {
    if (maps.shared_size == 0 || cascade.casters == 0) return;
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
    vec3 to_sun = -map.camera.forward;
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
    if (view.camera.orthographic == 0 && view.objects_seen.count + view.billboards_seen.count > FEW)
        add_caster_planes(map);
    if (number == 0) return;
    gpu_shadow_map finer = map;
    aim_cascade(finer, map.camera.forward, number - 1);
    map.finer_square.xy =
        (finer.eye_offset - map.eye_offset) * mat2x3(map.camera.right, map.camera.down);
    map.finer_square.z =
        ((0.5 - CASCADE_BORDER) * finer.size.x - 3) / finer.camera.pixels_per_meter;
}

bool reaches_view(gpu_view_light light) {
    return is_directional(light) ||
           is_in_view(sphere_rect(clip_from_relative(view.camera, light.position),
                                  min(1.001 / light.inverse_range, 1e15), 1));
}

void fit_own_map(uint number) {
    bool is_suns = number < maps.sun_map_count;
    uint later = number - maps.sun_map_count, part = is_suns ? number : later % CUBE_FACES,
         source = is_suns ? SOURCE_SUN : maps.first_source + later / CUBE_FACES;
    gpu_shadow_map map = start_map(
        is_suns ? maps.cascade_size : maps.face_size, uint64_t(view.shadow_depths),
        uint64_t(min(number, maps.sun_map_count)) * maps.cascade_size * maps.cascade_size +
            (is_suns ? 0 : uint64_t(later) * maps.face_size * maps.face_size));
    gpu_view_light light = shadow_source(source < source_count() ? source : SOURCE_SUN);
    if (is_directional(light)) {
        aim_cascade(map, light.direction, part);
        if (frame_has(FRAME_CULL_FRUSTUM)) narrow_cascade(map, part);
        if (is_suns) leave_to_shared_map(map);
    } else {
        aim(map, face_projection(light, part, map.size.x));
        map.camera.far_depth = depth_from_nearness(light.inverse_range);
    }
    if (source >= source_count() || light.first_entry == NO_SHADOW || !reaches_view(light))
        map.casters = 0;
    if ((map.casters & CASTERS_OWN) == 0) map.objects_seen.count = map.billboards_seen.count = 0;
    view.shadow_maps.at[number] = map;
}

void main() {
    if (stage == FIT_SHARED_MAP && thread_index() == 0) aim_shared_map();
    if (stage == FIT_OWN_MAPS && thread_index() < maps.map_count) fit_own_map(thread_index());
}
