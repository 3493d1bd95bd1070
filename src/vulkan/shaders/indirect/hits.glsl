// The light that leaves the proxy where a ray meets it. Every surface there counts as matte.
#ifndef INDIRECT_HITS_GLSL
#define INDIRECT_HITS_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "indirect/harmonics.glsl"
#include "indirect/probes.glsl"
#include "lighting/light_masks.glsl"
#include "lighting/sky.glsl"
#include "proxy/rays.glsl"
#include "shadows/projection.glsl"

// Just short of the surface, on the side that the ray came from.
struct hit_point {
    vec3 position, normal;
    uint seed;
};

hit_point point_of(gpu_proxy_triangle t, ray_hit hit, vec3 origin, vec3 direction, uint seed) {
    vec3 normal = unit_or(cofactors_of(without_size(mat3(t.first_side, t.second_side, vec3(0))))[2],
                          -direction);
    if (dot(normal, direction) > 0) normal = -normal;
    float rounding =
        1e-6 * max3(abs(t.corner) + abs(t.first_side) + abs(t.second_side) + abs(origin));
    return hit_point(origin + direction * (hit.distance * 0.999) + normal * rounding, normal, seed);
}

// Irradiance over pi, with no shadow.
vec3 light_on(hit_point at, gpu_view_light light) {
    vec3 to_light, radiance = punctual_light(light, at.position, to_light);
    return radiance * (max(dot(at.normal, to_light), 0) / PI);
}

// One light stands for all, chosen by what each would give. Of very many, only some are weighed.
vec3 choose_light(hit_point at, out uint source) {
    const uint MOST_WEIGHED = 64;
    vec4 random = random_bytes(at.seed);
    uint stride = divide_up(view.lights_seen.count, MOST_WEIGHED);
    float total = 0, chooser = random.x + (random.y - 0.5) / 256;
    vec3 chosen = vec3(0);
    source = SOURCE_SUN;
    for (uint i = uint(random.z * stride); i < view.lights_seen.count; i += stride) {
        vec3 light = light_on(at, view.lights.at[i]);
        if (takes_place(max3(light), total, chooser))
            chosen = light, source = FIRST_LIGHT_SOURCE + i;
    }
    return chosen * (stride * total / max(max3(chosen), 1e-30));
}

bool is_reached(hit_point at, gpu_view_light light) {
    bool directional = is_directional(light);
    return indirect.has_shadows == 0 || light.first_entry == NO_SHADOW ||
           trace_ray(directional ? RAY_SHADOW : RAY_FROM_LIGHT,
                     directional ? at.position : light.position,
                     directional ? -light.direction : at.position - light.position,
                     directional ? ENDLESS : 1, at.seed)
                   .triangle == BVH_NONE;
}

vec3 direct_light(hit_point at) {
    vec3 sum = vec3(0), chosen = vec3(0);
    uint chosen_source = SOURCE_SUN;
    if (uses(FEATURE_LIGHTS)) chosen = choose_light(at, chosen_source);
    [[dont_unroll]] for (uint i = 0; i <= FIRST_LIGHT_SOURCE; i++) {
        gpu_view_light light = shadow_source(i < FIRST_LIGHT_SOURCE ? i : chosen_source);
        vec3 unshadowed = i < FIRST_LIGHT_SOURCE ? light_on(at, light) : chosen;
        if (unshadowed != vec3(0) && is_reached(at, light)) sum += unshadowed;
    }
    return sum;
}

const uint PROBE_TRIES = 3;

// One of the probes of a kind around the point that it can see, taken at random by its weight.
// `is_lacking` tells that the one which it would have taken has not got its light yet.
uint choose_probe(hit_point at, uint kind, uint tries, bool asks, uint tick, out bool is_lacking) {
    const float LIFT = 0.3;
    float level = level_at(at.position, spacing_of(kind));
    uint found = NO_PROBE;
    is_lacking = false;
    [[dont_unroll]] for (uint i = 0; i < tries && found == NO_PROBE; i++) {
        vec4 random = random_bytes(at.seed + 1 + i);
        // Later tries look closer by, for the sake of small spaces.
        probe_grid grid =
            grid_of(int(floor(level + (random.w - 0.5) / 2)) - int(i + 1 == PROBE_TRIES));
        vec3 cells = on_grid(grid, at.position),
             probe = floor(cells + at.normal * LIFT + random.xyz);
        if (dot(probe - cells, at.normal) <= 0) probe = floor(cells + at.normal * 0.9 + 0.5);
        if (!is_clear(RAY_SIGHT, at.position, off_grid(grid, probe) - at.position, 0)) continue;
        uint slot = find_probe(grid, probe, kind, asks && !is_lacking, tick);
        if (slot != NO_PROBE && probe_at(slot).updates > 0) found = slot;
        is_lacking = is_lacking || found == NO_PROBE || probe_at(found).stale_batches > 0;
    }
    return found;
}

vec3 probe_irradiance(uint slot, vec3 normal) {
    return evaluate_signed(load_harmonics(indirect.probe_light, slot), normal,
                           sky_irradiance(normal));
}

#endif
