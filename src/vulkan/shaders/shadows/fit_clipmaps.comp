#version 460
// A group for each source places the windows of its clipmap, if it has one, along the line of
// sight.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/workgroup.glsl"
#include "shadows/pages.glsl"

// A level serves up to the distance at which a pixel is the square root of two texels wide. Through
// a long lens that is far past its window's reach, so there the windows gather at the target.
vec3 window_center(float texel) {
    const float TEXELS_AHEAD = 1000;
    float ahead = view.camera.orthographic != 0 ? view.camera.focus
                                                : min(SQRT_2 * texel * view.camera.pixels_per_meter,
                                                      max(view.camera.focus, TEXELS_AHEAD * texel));
    return pixel_ray(vec2(view.size - 1) / 2 - sample_jitter()) * ahead;
}

void main() {
    if (group_index() >= source_count() || index_in_group() >= CLIPMAP_LEVELS) return;
    gpu_view_light light = shadow_source(group_index());
    if (light.first_entry == NO_SHADOW || !is_directional(light)) return;
    int level = paging.finest_level + int(index_in_group());
    float texel = power_of_two(level);
    vec3 anchor;
    vec2 steps;
    vec3 origin = snap_to_grid(light.direction, window_center(texel), texel, texel * PAGE_SIZE,
                               anchor, steps);
    paging.levels.at[light.first_entry / (MAP_PAGES * MAP_PAGES) + clipmap_number(level)] =
        gpu_clipmap_level(origin, hashed(hashed(level, light.direction), anchor), ivec2(steps),
                          uint[2](0, 0));
}
