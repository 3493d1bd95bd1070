// The light that leaves the proxy where a ray meets it. Every surface there counts as matte.
#ifndef INDIRECT_HITS_GLSL
#define INDIRECT_HITS_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "indirect/harmonics.glsl"
#include "indirect/probes.glsl"
#include "lighting/light_masks.glsl"
#include "lighting/sky.glsl"
#include "proxy/ray_queue.glsl"
#include "shadows/projection.glsl"

// Just short of the surface, on the side that the ray came from.
struct hit_point {
    vec3 position, normal;
    uint seed;
};

const hit_point NO_HIT = hit_point(vec3(0), vec3(0, 0, 1), 0);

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

const uint PROBE_TRIES = 3;

// A probe of a kind near the point, taken at random by its weight. Later tries look closer by, for
// the sake of small spaces.
vec3 probe_to_try(hit_point at, uint kind, uint attempt, out probe_grid grid) {
    const float LIFT = 0.3;
    vec4 random = random_bytes(at.seed + 1 + attempt);
    float level = level_at(at.position, spacing_of(kind)) + (random.w - 0.5) / 2;
    grid = grid_of(int(floor(level)) - int(attempt + 1 == PROBE_TRIES));
    vec3 cells = on_grid(grid, at.position), probe = floor(cells + at.normal * LIFT + random.xyz);
    return dot(probe - cells, at.normal) > 0 ? probe : floor(cells + at.normal * 0.9 + 0.5);
}

// Which probe is to light a hit. With `asks` it is kept alive, and made if it is missing.
struct probe_query {
    uint kind, tries;
    bool asks;
    uint tick;
};

struct hit_light {
    vec3 direct;     // irradiance over pi
    uint probe;      // one that the point can see, or NO_PROBE
    bool is_lacking; // the one that it would have taken has not got its light yet
};

// A hit's secondary rays are numbered: its tries at a probe, the suns, and then its chosen lights.
const uint FIRST_SUN_RAY = PROBE_TRIES, FIRST_LIGHT_RAY = FIRST_SUN_RAY + FIRST_LIGHT_SOURCE,
           SECONDARY_RAYS = FIRST_LIGHT_RAY + 3;

gpu_view_light light_of_ray(uint ray, uvec3 chosen) {
    return shadow_source(ray < FIRST_LIGHT_RAY
                             ? ray - FIRST_SUN_RAY
                             : FIRST_LIGHT_SOURCE +
                                   chosen[max(ray, FIRST_LIGHT_RAY) - FIRST_LIGHT_RAY]);
}

float scale_of_ray(uint ray, vec3 scales) {
    return ray < FIRST_LIGHT_RAY ? 1 : scales[max(ray, FIRST_LIGHT_RAY) - FIRST_LIGHT_RAY];
}

// The rays that lights need, as bits.
uint shadow_rays(hit_point at, vec3 scales) {
    uint rays = uint(dot(vec3(greaterThan(scales, vec3(0))), vec3(1, 2, 4))) << FIRST_LIGHT_RAY;
    [[unroll]] for (uint source = 0; source < FIRST_LIGHT_SOURCE; source++) rays |=
        uint(light_on(at, sun_source(source)) != vec3(0)) << FIRST_SUN_RAY + source;
    return rays;
}

queued_ray secondary_ray(hit_point at, uint ray, uint probe_kind, uvec3 chosen) {
    if (ray < PROBE_TRIES) {
        probe_grid grid;
        vec3 probe = probe_to_try(at, probe_kind, ray, grid);
        return queued_ray(at.position, RAY_SIGHT, off_grid(grid, probe) - at.position, 0);
    }
    gpu_view_light light = light_of_ray(ray, chosen);
    if (indirect.has_shadows == 0 || light.first_entry == NO_SHADOW) return UNBLOCKED_RAY;
    return is_directional(light)
               ? queued_ray(at.position, RAY_SHADOW, -light.direction, at.seed)
               : queued_ray(light.position, RAY_FROM_LIGHT, at.position - light.position, at.seed);
}

void take_probe(inout hit_light found, hit_point at, probe_query query, uint attempt) {
    probe_grid grid;
    vec3 probe = probe_to_try(at, query.kind, attempt, grid);
    uint slot = find_probe(grid, probe, query.kind, query.asks && !found.is_lacking, query.tick);
    if (slot != NO_PROBE && probe_at(slot).updates > 0) found.probe = slot;
    found.is_lacking =
        found.is_lacking || found.probe == NO_PROBE || probe_at(found.probe).stale_batches > 0;
}

// The whole subgroup must call it, since the threads with no hit trace rays for the others.
hit_light light_hit(bool is_hit, hit_point at, probe_query query) {
    hit_light found = hit_light(vec3(0), NO_PROBE, false);
    vec3 scales = vec3(0);
    uvec3 chosen = uvec3(0);
    uint wanted = 0;
    if (is_hit) {
        chosen = choose_lights(at, scales);
        wanted = 1 | shadow_rays(at, scales);
    }
    while (subgroupAny(wanted != 0)) {
        uint queued = 0, kinds = subgroupOr(wanted), last_kinds = 0;
        [[dont_unroll]] for (; kinds != 0 && queued < gl_SubgroupSize; kinds &= kinds - 1) {
            uint ray = findLSB(kinds), place;
            if (take_queue_place((wanted >> ray & 1) != 0, queued, place))
                queue_ray(place, secondary_ray(at, ray, query.kind, chosen));
            last_kinds |= 1u << ray;
        }
        uvec4 clear = trace_queued_rays(queued);
        uint was_wanted = wanted;
        queued = 0;
        [[dont_unroll]] for (; last_kinds != 0; last_kinds &= last_kinds - 1) {
            uint ray = findLSB(last_kinds), place;
            bool was_traced = take_queue_place((was_wanted >> ray & 1) != 0, queued, place),
                 is_open = was_traced && subgroupBallotBitExtract(clear, place);
            if (is_open && ray >= PROBE_TRIES)
                found.direct += light_on(at, light_of_ray(ray, chosen)) * scale_of_ray(ray, scales);
            if (is_open && ray < PROBE_TRIES && found.probe == NO_PROBE)
                take_probe(found, at, query, ray);
            if (was_traced) wanted &= ~(1u << ray);
            // The other tries go together, which saves a turn.
            if (was_traced && ray == 0 && found.probe == NO_PROBE)
                wanted |= (1u << query.tries) - 2;
        }
    }
    return found;
}

vec3 probe_irradiance(uint slot, vec3 normal) {
    return evaluate_signed(load_harmonics(indirect.probe_light, slot), normal,
                           sky_irradiance(normal));
}

#endif
