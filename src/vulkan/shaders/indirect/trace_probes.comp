#version 460
// A group traces a batch of one probe's rays. They are the same each time, so a probe's light holds
// still unless the scene changes.
#define ALWAYS_ON FEATURE_LIGHTS
#define ARGUMENT gpu_probe_round job
#define GROUP_SIZE (2 * SMALL_GROUP)
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "indirect/hits.glsl"

shared vec4 partial_sums[GROUP_SIZE / 4];

// In a fixed order, so that it always rounds alike. The whole group must call it.
vec4 group_sum(vec4 value) {
    value = subgroupAdd(value);
    barrier();
    if (subgroupElect()) partial_sums[gl_SubgroupID] = value;
    barrier();
    value = vec4(0);
    for (uint i = 0; i < gl_NumSubgroups; i++) value += partial_sums[i];
    return value;
}

// A spherical Fibonacci set, turned at random for each probe. Batches take its points in turn.
vec3 ray_direction(uint key, uint number, uint count) {
    vec4 random = random_bytes(key);
    float z = 1 - (2 * number + 1.0) / count,
          angle = 2 * PI * (number * 0x9E3779B9u / 4294967296.0 + random.w);
    return axes_around(normalize(random.xyz - 0.5)) *
           vec3(vec2(cos(angle), sin(angle)) * sqrt(1 - z * z), z);
}

// How much likelier a ray to this point of an emitter is if it is aimed than if it is not.
float aiming_advantage(gpu_proxy_triangle t, vec3 step) {
    float squared = dot(step, step),
          facing_area =
              abs(dot(cross(t.first_side, t.second_side), step)) * inversesqrt(squared) / 2;
    return min(4 * PI * squared / max(facing_area * proxy.state.at[0].emitter_count, 1e-30), 1e15);
}

// Few rays would find a small emitter, so as many again are aimed at emitters. The balance
// heuristic weighs the two kinds (Veach and Guibas, 1995).
harmonics aim_at_emitter(vec3 origin, float share, uint seed) {
    gpu_proxy_state state = proxy.state.at[0];
    uint place =
        state.triangle_count - 1 - min(uint(share * state.emitter_count), state.emitter_count - 1);
    gpu_proxy_triangle t = proxy_triangle(proxy.sorted.at[place].y);
    vec2 weights = random_bytes(~seed).xy;
    if (weights.x + weights.y > 1) weights = 1 - weights;
    vec3 step =
        t.corner + t.first_side * weights.x + t.second_side * weights.y + proxy.origin - origin;
    vec3 light =
        unpack_rgb9e5(t.emission) * unpackUnorm4x8(t.flags).x / (1 + aiming_advantage(t, step));
    return project(is_clear(RAY_SHADOW, origin, step * 0.999, seed) ? light : vec3(0),
                   unit_or(step, vec3(0)));
}

// `tally` counts the rays that reach the sky, and those that lack a probe.
vec3 light_along(uint next_kind, vec3 origin, vec3 direction, vec3 from_sky, uint seed,
                 inout vec2 tally) {
    ray_hit hit = trace_ray(RAY_DIFFUSE, origin, direction, ENDLESS, seed);
    vec3 light = from_sky;
    tally.x += float(hit.triangle == BVH_NONE);
    if (hit.triangle != BVH_NONE) {
        gpu_proxy_triangle t = proxy_triangle(hit.triangle);
        hit_point at = point_of(t, hit, origin, direction, seed);
        light = unpack_rgb9e5(t.emission);
        if ((t.flags & TRIANGLE_IS_EMITTER) != 0)
            light /= 1 + aiming_advantage(t, direction * hit.distance);
        vec3 albedo = unpack_rgb9e5(t.albedo);
        if (albedo != vec3(0)) {
            bool is_lacking;
            uint slot =
                choose_probe(at, next_kind, job.purpose < ROUND_BOUNCE, job.tick, is_lacking);
            light += albedo * (direct_light(at) +
                               (slot != NO_PROBE ? probe_irradiance(slot, at.normal) : vec3(0)));
            tally.y += float(is_lacking);
        }
    }
    return light;
}

vec3 sky_along(vec3 direction) {
    const float RAY_SPACING = 0.25; // as a roughness
    return uses(FEATURE_PANORAMA) ? sky_prefiltered(direction, RAY_SPACING)
                                  : sky_radiance(direction, 0);
}

void main() {
    const float TOLERABLE_LACK = 0.1;
    if (group_index() >= list_totals(job_list()).y) return;
    uint task = indirect.jobs.at[group_index()], slot = task / GATHER_BATCHES,
         key = indirect.keys.at[slot];
    gpu_probe probe = probe_at(slot);
    vec3 origin = probe_position(probe);
    uint batches = batch_count(probe),
         rays = batches > 1 ? indirect.batch_rays : max(indirect.batch_rays / 2, SMALL_GROUP),
         first = index_in_group() * batches + task % GATHER_BATCHES, count = rays * batches;
    harmonics sum = DARKNESS;
    vec2 tally = vec2(0);
    [[dont_unroll]] for (uint number = first; number < count; number += GROUP_SIZE * batches) {
        vec3 direction = ray_direction(key, number, count);
        uint seed = hashed(key, number);
        vec3 light = light_along(min(kind_of(probe) + 1, PROBE_FAR), origin, direction,
                                 sky_along(direction), seed, tally);
        add_harmonics(sum, project(light, direction), 1.0 / rays);
        if (proxy.state.at[0].emitter_count > 0)
            add_harmonics(sum, aim_at_emitter(origin, (number + random_bytes(key).x) / count, seed),
                          1.0 / rays);
    }
    // The sky's share is taken out, to be added back exactly when the light is used.
    tally = group_sum(vec4(tally, 0, 0)).xy / rays;
    [[dont_unroll]] for (uint number = first; tally.x > 0 && number < count;
                         number += GROUP_SIZE * batches) {
        vec3 direction = ray_direction(key, number, count);
        add_harmonics(sum, project(sky_along(direction), direction), -tally.x / rays);
    }
    [[unroll]] for (int i = 0; i < 3; i++) sum.low[i] = group_sum(sum.low[i]),
                                           sum.high[i] = group_sum(sum.high[i]);
    sum.ninth_and_openness = vec4(group_sum(sum.ninth_and_openness).rgb, tally.x);
    if (index_in_group() != 0) return;
    store_harmonics(indirect.batch_light, task, sum);
    if (tally.y > TOLERABLE_LACK && job.purpose == ROUND_MOVING) probe_at(slot).is_traced = 2;
}
