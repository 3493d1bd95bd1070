// Where a shadow map looks from, for each source of shadows.
#ifndef SHADOWS_PROJECTION_GLSL
#define SHADOWS_PROJECTION_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"

const float WIDEST_PENUMBRA = 14; // texels, from its middle
const float CUBE_FOCAL = 0.45;    // of a face's size: under a half, to leave filters a border

// The suns are given as directional lights.
gpu_view_light sun_source(uint source) {
    bool is_sun = source == SOURCE_SUN;
    vec3 light = is_sun ? frame.sky_light.sun : frame.sky_light.panorama_sun;
    return gpu_view_light(
        vec3(0), -1, -(is_sun ? frame.sky_light.to_sun : frame.sky_light.to_panorama_sun), 0, light,
        1, is_sun ? frame.sky_light.sun_radius : 2 * frame.sky_light.panorama_sun_alpha,
        (is_sun ? light != vec3(0) : frame.sky_light.panorama_sun_casts != 0)
            ? source * CLIPMAP_ENTRIES
            : NO_SHADOW,
        0, 0);
}

gpu_view_light shadow_source(uint source) {
    if (uses(FEATURE_LIGHTS) && source >= FIRST_LIGHT_SOURCE)
        return view.lights.at[source - FIRST_LIGHT_SOURCE];
    return sun_source(source);
}

uint source_count() {
    return FIRST_LIGHT_SOURCE + (uses(FEATURE_LIGHTS) ? view.lights_seen.count : 0);
}

bool is_directional(gpu_view_light light) {
    return light.inverse_range < 0;
}

gpu_shadow_projection orthographic_projection(vec3 direction, vec3 origin, float texel, int size) {
    mat3 axes = axes_around(direction);
    return gpu_shadow_projection(origin, 1 / texel, axes[0], (size - 1) / 2.0, axes[1], 0, axes[2],
                                 size);
}

// Faces lie along the world's axes, so a spot can turn without their being drawn again.
uint cube_face(vec3 direction) {
    vec3 size = abs(direction);
    if (size.z >= max(size.x, size.y)) return direction.z < 0 ? 5 : 4;
    return size.x >= size.y ? (direction.x < 0 ? 1 : 0) : (direction.y < 0 ? 3 : 2);
}

gpu_shadow_projection face_projection(gpu_view_light light, uint face, int size) {
    vec3 axis = vec3(equal(uvec3(face / 2), uvec3(0, 1, 2)));
    float side = (face & 1) != 0 ? -1 : 1;
    return gpu_shadow_projection(light.position, CUBE_FOCAL * size, axis.zxy, (size - 1) / 2.0,
                                 side * axis.yzx, light.shadow_range, side * axis, size);
}

bool is_orthographic(gpu_shadow_projection map) {
    return map.range == 0;
}

// Metres right, down and ahead.
vec3 in_map(gpu_shadow_projection map, vec3 position) {
    return (position - map.origin) * mat3(map.right, map.down, map.forward);
}

// Whether a sphere may cover any texel from `low` to `high`.
bool sphere_meets_texels(gpu_shadow_projection map, vec3 center, float radius, vec2 low,
                         vec2 high) {
    vec3 at = in_map(map, center);
    vec4 edges = (vec4(low - 1, high + 1) - map.middle) / map.focal;
    if (is_orthographic(map))
        return all(greaterThan(vec4(at.xy - edges.xy, edges.zw - at.xy), vec4(-radius)));
    vec4 inside = (at.xyxy - edges * at.z) * vec4(1, 1, -1, -1) * inversesqrt(1 + edges * edges);
    return all(greaterThan(inside, vec4(-radius))) && length(at) - radius < map.range;
}

// A point near `center` on a grid of `spacing` across the light, and how many steps it is from the
// grid's anchor. That is a round point of the world close by, so floats are precise enough.
vec3 snap_to_grid(vec3 direction, vec3 center, float texel, float spacing, out vec3 anchor,
                  out vec2 steps) {
    const int ANCHOR_BITS = 13;
    int exponent;
    frexp(texel, exponent);
    float apart = ldexp(1.0, exponent + ANCHOR_BITS);
    anchor = round((view.camera.eye_high + center) / apart) * apart + 0.0;
    precise vec3 to_anchor = (anchor - view.camera.eye_high) - view.camera.eye_low;
    mat2x3 across = mat2x3(axes_around(direction));
    steps = round((center - to_anchor) * across / spacing);
    return to_anchor + across * (steps * spacing);
}

// The view's camera, moved to look as the map does, at a raster whose middle is `middle`.
gpu_camera shadow_camera(gpu_shadow_projection map, float middle) {
    gpu_camera camera = view.camera;
    camera.eye_low += map.origin;
    camera.right = map.right, camera.down = map.down, camera.forward = map.forward;
    camera.focal = vec2(camera.pixels_per_meter = map.focal);
    camera.middle = vec2(middle), camera.principal = vec2(map.middle - middle);
    camera.near_clip = is_orthographic(map) ? -1e30 : CUBE_NEAR_CLIP;
    camera.far_depth = 1;
    camera.orthographic = uint(is_orthographic(map));
    return camera;
}

#endif
