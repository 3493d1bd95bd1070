#version 460
// A group traces a batch of one probe's rays. They are the same each time, so a probe's light holds
// still unless the scene changes.
#define ALWAYS_ON FEATURE_LIGHTS
#define ARGUMENT gpu_probe_round job
#define GROUP_SIZE (2 * SMALL_GROUP)
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "indirect/hits.glsl"

// Each subgroup's harmonics. In registers they would leave room for fewer threads as rays are
// traced.
const uint SUM_WORDS = 7;
shared vec4 sums[GROUP_SIZE / 4 * SUM_WORDS];

void add_to_sums(harmonics more) {
    [[unroll]] for (int i = 0; i < SUM_WORDS; i++) {
        vec4 word = subgroupAdd(i < 3   ? more.low[i % 3]
                                : i < 6 ? more.high[i % 3]
                                        : more.ninth_and_openness);
        if (subgroupElect()) sums[gl_SubgroupID * SUM_WORDS + i] += word;
    }
}

// In a fixed order, so that it always rounds alike.
vec4 total_of(uint word) {
    vec4 total = vec4(0);
    for (uint i = 0; i < gl_NumSubgroups; i++) total += sums[i * SUM_WORDS + word];
    return total;
}

shared uint lacking_rays;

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
vec3 aim_at_emitter(vec3 origin, float share, uint seed, out vec3 direction) {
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
    direction = unit_or(step, vec3(0));
    return is_clear(RAY_SHADOW, origin, step * 0.999, seed) ? light : vec3(0);
}

vec3 sky_along(vec3 direction) {
    const float RAY_SPACING = 0.25; // as a roughness
    return uses(FEATURE_PANORAMA) ? sky_prefiltered(direction, RAY_SPACING)
                                  : sky_radiance(direction, 0);
}

// In w, 1 if it reaches the sky.
vec4 light_along(uint next_kind, vec3 origin, vec3 direction, uint seed) {
    ray_hit hit = trace_ray(RAY_DIFFUSE, origin, direction, ENDLESS, seed);
    vec3 light;
    if (hit.triangle == BVH_NONE) {
        light = sky_along(direction);
    } else {
        gpu_proxy_triangle t = proxy_triangle(hit.triangle);
        hit_point at = point_of(t, hit, origin, direction, seed);
        light = unpack_rgb9e5(t.emission);
        if ((t.flags & TRIANGLE_IS_EMITTER) != 0)
            light /= 1 + aiming_advantage(t, direction * hit.distance);
        vec3 albedo = unpack_rgb9e5(t.albedo);
        if (albedo != vec3(0)) {
            bool is_lacking;
            uint slot = choose_probe(at, next_kind, PROBE_TRIES, job.purpose < ROUND_BOUNCE,
                                     job.tick, is_lacking);
            light += albedo * (direct_light(at) +
                               (slot != NO_PROBE ? probe_irradiance(slot, at.normal) : vec3(0)));
            if (is_lacking) atomicAdd(lacking_rays, 1);
        }
    }
    return vec4(light, hit.triangle == BVH_NONE);
}

void main() {
    const float TOLERABLE_LACK = 0.1;
    if (!is_due(job) || group_index() >= list_totals(job_list()).y) return;
    uint task = indirect.jobs.at[group_index()], slot = task / GATHER_BATCHES,
         key = indirect.keys.at[slot];
    gpu_probe probe = probe_at(slot);
    vec3 origin = probe_position(probe);
    uint batches = batch_count(probe),
         rays = batches > 1 ? indirect.batch_rays : max(indirect.batch_rays / 2, SMALL_GROUP),
         first = index_in_group() * batches + task % GATHER_BATCHES, count = rays * batches;
    for (uint i = index_in_group(); i < gl_NumSubgroups * SUM_WORDS; i += GROUP_SIZE)
        sums[i] = vec4(0);
    if (index_in_group() == 0) lacking_rays = 0;
    barrier();
    [[dont_unroll]] for (uint number = first; number < count; number += GROUP_SIZE * batches) {
        vec3 direction = ray_direction(key, number, count);
        uint seed = hashed(key, number);
        vec4 light =
            light_along(min(kind_of(probe) + 1, PROBE_FAR), origin, direction, seed) / rays;
        harmonics found = project(light.rgb, direction);
        found.ninth_and_openness.w = light.w;
        add_to_sums(found);
        if (proxy.state.at[0].emitter_count == 0) continue;
        light.rgb = aim_at_emitter(origin, (number + random_bytes(key).x) / count, seed, direction);
        add_to_sums(project(light.rgb / rays, direction));
    }
    // The sky's share is taken out, to be added back exactly when the light is used.
    barrier();
    float openness = total_of(SUM_WORDS - 1).w;
    barrier();
    [[dont_unroll]] for (uint number = first; openness > 0 && number < count;
                         number += GROUP_SIZE * batches) {
        vec3 direction = ray_direction(key, number, count);
        add_to_sums(project(sky_along(direction) * (-openness / rays), direction));
    }
    barrier();
    if (index_in_group() != 0) return;
    store_harmonics(indirect.batch_light, task,
                    harmonics(mat3x4(total_of(0), total_of(1), total_of(2)),
                              mat3x4(total_of(3), total_of(4), total_of(5)), total_of(6)));
    if (lacking_rays > TOLERABLE_LACK * rays && job.purpose == ROUND_MOVING)
        probe_at(slot).traced = TRACED_IN_PART;
}
