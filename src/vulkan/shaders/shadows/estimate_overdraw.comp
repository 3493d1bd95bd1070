#version 460
// One large group for each shadow map judges how many billboards deep it is. In a dense wood nearly
// all are hidden, and no one shape can be made out, so there they are drawn into a coarser map.
#pragma many_views(also)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "scene/billboards.glsl"
#include "scene/members.glsl"
#include "scene/transforms.glsl"
#include "shadows/casters.glsl"

const uint MOST_SAMPLED = 8192;
const uint UNITS = 1024; // in one layer over the whole map

// Any way that it is turned, as this only needs to be about right.
uint covered_units(gpu_shadow_map map, uint member) {
    billboard one;
    if (!load_billboard(seen_billboard(member), NOW, one) || !casts_shadows(one, map.layers))
        return 0;
    vec3 center = relative_from_clip(view.camera, one.quad * vec3(1, 0.5, 0.5));
    center = clip_from_relative(map.camera, center - map.eye_offset);
    if (center.z < map.camera.near_clip) return 0;
    vec3 square = vec3(center.xy, 0.4 * one.size * map.camera.pixels_per_meter) /
                  (clip_w(map.camera, center.z) * map.size.x);
    vec2 sides = max(min(square.xy + square.z, 0.5) - max(square.xy - square.z, -0.5), 0);
    return uint(sides.x * sides.y * UNITS * divide_up(view.billboards_seen.count, MOST_SAMPLED) +
                dither(ivec2(member, member >> 2)));
}

void main() {
    const float LAYERS_AT_FULL_SIZE = 2;
    if (group_index() >= frame.shadow_layout.map_count) return;
    gpu_shadow_map map = view.shadow_maps.at[group_index()];
    uint stride = divide_up(view.billboards_seen.count, MOST_SAMPLED), own = 0, units;
    for (uint i = index_in_group(); i * stride < map.billboards_seen.count; i += GROUP_SIZE)
        own += covered_units(map, i * stride);
    group_prefix_sum(min(own, 1u << 23), units);
    if (index_in_group() != 0) return;

    int coarseness =
        int(clamp(sqrt(float(units) / UNITS / LAYERS_AT_FULL_SIZE), 1, MOST_COARSENESS));
    view.shadow_maps.at[group_index()].coarseness = coarseness;
    if (coarseness > 1) map.cast_depths = coarse_depths_of(uint64_t(map.cast_depths));
    map.size = (map.size + coarseness - 1) / coarseness;
    map.camera.focal = vec2(map.camera.pixels_per_meter /= coarseness);
    map.camera.middle = (map.camera.middle + 0.5) / coarseness - 0.5;
    view.coarse_maps.at[group_index()] = map;
}
