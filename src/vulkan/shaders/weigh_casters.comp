#version 460
// One large group for each shadow map judges how many billboards deep it is. In a dense wood nearly
// all are hidden, and no one shape can be made out, so there they are drawn into a coarser map.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "textures.glsl"
#include "bins.glsl"
#include "billboards.glsl"

#define shadows frame.shadow_maps

const uint MOST_SAMPLED = 8192;
const uint UNITS = 1024; // in one layer over the whole map

// Any way that it is turned, as this only needs to be about right.
uint covered_units(gpu_shadow_map map, uint index) {
    billboard one;
    if (!load_billboard(index, one) || !casts_shadows(one)) return 0;
    vec3 center = one.quad * vec3(1, 0.5, 0.5) / vec3(vec2(frame.lens.scale), 1);
    center = lens_from_relative(
        map.lens,
        mat3(frame.lens.right, frame.lens.down, frame.lens.forward) * center - map.eye_offset);
    if (center.z < map.lens.near_clip) return 0;
    vec3 square = vec3(center.xy, 0.4 * one.size * map.lens.scale) /
                  (lens_w(map.lens, center.z) * map.size.x);
    vec2 sides = max(min(square.xy + square.z, 0.5) - max(square.xy - square.z, -0.5), 0);
    return uint(sides.x * sides.y * UNITS * divide_up(blending.billboard_limit, MOST_SAMPLED) +
                dither(ivec2(index, index >> 2)));
}

void main() {
    const float LAYERS_AT_FULL_SIZE = 2;
    if (group_index() >= shadows.map_count) return;
    gpu_shadow_map map = shadows.maps.at[group_index()];
    uint stride = divide_up(blending.billboard_limit, MOST_SAMPLED), own = 0, units;
    for (uint i = index_in_group(); i * stride < map.caster_limit; i += GROUP_SIZE)
        own += covered_units(map, i * stride);
    group_prefix_sum(min(own, 1u << 23), units);
    if (index_in_group() != 0) return;

    int coarseness =
        int(clamp(sqrt(float(units) / UNITS / LAYERS_AT_FULL_SIZE), 1, MOST_COARSENESS));
    shadows.maps.at[group_index()].coarseness = coarseness;
    if (coarseness > 1) map.shadow_depths = shadows.coarse_depths;
    map.size = (map.size + coarseness - 1) / coarseness;
    map.lens.scale /= coarseness;
    map.lens.middle = (map.lens.middle + 0.5) / coarseness - 0.5;
    shadows.maps.at[shadows.map_count + group_index()] = map;
}
