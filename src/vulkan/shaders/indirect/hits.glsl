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

// The lights that get a shadow ray. One that outweighs all the others has its own, since it may be
// behind a wall, and so has a second. One more stands for the rest, chosen by what each would give.
struct light_choice {
    uvec3 lights; // the brightest, the next and the chosen one
    vec3 weights;
    float total, chooser; // of the rest
};

void add_to_rest(inout light_choice choice, uint light, float weight) {
    if (takes_place(weight, choice.total, choice.chooser))
        choice.lights.z = light, choice.weights.z = weight;
}

void weigh_light(inout light_choice choice, hit_point at, uint light) {
    float weight = max3(light_on(at, view.lights.at[light]));
    [[unroll]] for (int i = 0; i < 2; i++) {
        if (weight <= choice.weights[i]) continue;
        uint weaker = choice.lights[i];
        float weaker_weight = choice.weights[i];
        choice.lights[i] = light, choice.weights[i] = weight;
        light = weaker, weight = weaker_weight;
    }
    add_to_rest(choice, light, weight);
}

// A ballot of the threads whose light may reach the box. Each asks about its own.
uvec4 lights_near_box(uint number, vec3 low, vec3 high) {
    bool is_near = false;
    if (number < view.lights_seen.count) {
        vec3 position = view.lights.at[number].position;
        is_near =
            distance(position, clamp(position, low, high)) * view.lights.at[number].inverse_range <
            1;
    }
    return subgroupBallot(is_near);
}

// The subgroup sifts many lights together, for those near any of its points. If those are still too
// many, only some are weighed. Returns how many each stands for.
uint weigh_near_lights(inout light_choice choice, hit_point at, float random) {
    const uint MOST_WEIGHED = 64;
    uvec4 present = subgroupBallot(true);
    uint threads = subgroupBallotBitCount(present), own = subgroupBallotExclusiveBitCount(present),
         near = 0;
    vec3 low = subgroupMin(at.position), high = subgroupMax(at.position);
    for (uint first = 0; first < view.lights_seen.count; first += threads)
        near += subgroupBallotBitCount(lights_near_box(first + own, low, high));
    uint stride = max(divide_up(near, MOST_WEIGHED), 1), skipped = uint(random * stride);
    for (uint first = 0; near > 0 && first < view.lights_seen.count; first += threads) {
        uvec4 found = lights_near_box(first + own, low, high);
        while ((found.x | found.y) != 0) {
            uint light = subgroupShuffle(first + own, take_first(found));
            if (skipped == 0) weigh_light(choice, at, light);
            skipped = (skipped == 0 ? stride : skipped) - 1;
        }
    }
    return stride;
}

// `scales` are what each chosen light is multiplied by, or zero.
uvec3 choose_lights(hit_point at, out vec3 scales) {
    const uint FEW = 64;
    vec4 random = random_bytes(at.seed);
    light_choice choice = light_choice(uvec3(0), vec3(0), 0, random.x + (random.y - 0.5) / 256);
    uint stride = 1;
    if (view.lights_seen.count > FEW)
        stride = weigh_near_lights(choice, at, random.z);
    else
        for (uint i = 0; i < view.lights_seen.count; i++) weigh_light(choice, at, i);
    [[unroll]] for (int i = 1; i >= 0; i--) {
        scales[i] = float(choice.weights[i] > choice.total);
        if (scales[i] == 0) add_to_rest(choice, choice.lights[i], choice.weights[i]);
    }
    scales.z = choice.total / max(choice.weights.z, 1e-30);
    scales *= stride;
    return choice.lights;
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
    vec3 sum = vec3(0), scales;
    uvec3 chosen = choose_lights(at, scales);
    // Bits, so that threads with different ones left still trace together.
    uint left = uint(dot(vec3(greaterThan(scales, vec3(0))), vec3(4, 8, 16)));
    [[unroll]] for (uint source = 0; source < FIRST_LIGHT_SOURCE; source++) left |=
        uint(light_on(at, sun_source(source)) != vec3(0)) << source;
    [[dont_unroll]] for (; left != 0; left &= left - 1) {
        uint i = findLSB(left), place = max(i, FIRST_LIGHT_SOURCE) - FIRST_LIGHT_SOURCE;
        bool is_sun = i < FIRST_LIGHT_SOURCE;
        gpu_view_light light = shadow_source(is_sun ? i : FIRST_LIGHT_SOURCE + chosen[place]);
        vec3 unshadowed = light_on(at, light) * (is_sun ? 1 : scales[place]);
        if (is_reached(at, light)) sum += unshadowed;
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
