#version 460
// A group traces a batch of one probe's rays. They are the same each time, so a probe's light holds
// still unless the scene changes.
#define ALWAYS_ON FEATURE_LIGHTS
#define ARGUMENT gpu_probe_round job
#define HAS_FEW_RAYS false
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
    return trace_ray(RAY_SHADOW, origin, step, 0.999, seed).triangle == BVH_NONE ? light : vec3(0);
}

vec3 sky_along(vec3 direction) {
    const float RAY_SPACING = 0.25; // as a roughness
    return uses(FEATURE_PANORAMA) ? sky_prefiltered(direction, RAY_SPACING)
                                  : sky_radiance(direction, 0);
}

// In w, 1 if it reaches the sky. The whole subgroup must call it.
vec4 light_along(bool has_ray, uint next_kind, vec3 origin, vec3 direction, uint seed) {
    vec4 light = vec4(0);
    vec3 albedo = vec3(0);
    hit_point at = NO_HIT;
    if (has_ray) {
        ray_hit hit = trace_ray(RAY_DIFFUSE, origin, direction, ENDLESS, seed);
        if (hit.triangle == BVH_NONE) {
            light = vec4(sky_along(direction), 1);
        } else {
            gpu_proxy_triangle t = proxy_triangle(hit.triangle);
            at = point_of(t, hit, origin, direction, seed);
            light.rgb = unpack_rgb9e5(t.emission), albedo = unpack_rgb9e5(t.albedo);
            if ((t.flags & TRIANGLE_IS_EMITTER) != 0)
                light.rgb /= 1 + aiming_advantage(t, direction * hit.distance);
        }
    }
    hit_light found =
        light_hit(albedo != vec3(0), at,
                  probe_query(next_kind, PROBE_TRIES, job.purpose < ROUND_BOUNCE, job.tick));
    if (found.probe != NO_PROBE) found.direct += probe_irradiance(found.probe, at.normal);
    if (found.is_lacking) atomicAdd(lacking_rays, 1);
    return light + vec4(albedo * found.direct, 0);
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
         count = rays * batches;
    // On a GPU the spare threads are spread among the rest, to share their secondary rays.
    uint spread = uses(FEATURE_ON_CPU) ? 1 : max(GROUP_SIZE / rays, 1),
         first = index_in_group() / spread * batches + task % GATHER_BATCHES,
         stride = GROUP_SIZE / spread * batches;
    bool has_rays = index_in_group() % spread == 0;
    for (uint i = index_in_group(); i < gl_NumSubgroups * SUM_WORDS; i += GROUP_SIZE)
        sums[i] = vec4(0);
    if (index_in_group() == 0) lacking_rays = 0;
    barrier();
    [[dont_unroll]] for (uint number = first; number < count; number += stride) {
        vec3 direction = ray_direction(key, number, count);
        uint seed = hashed(key, number);
        vec4 light =
            light_along(has_rays, min(kind_of(probe) + 1, PROBE_FAR), origin, direction, seed) /
            rays;
        harmonics found = project(light.rgb, direction);
        found.ninth_and_openness.w = light.w;
        add_to_sums(found);
        if (proxy.state.at[0].emitter_count == 0) continue;
        if (has_rays)
            light.rgb =
                aim_at_emitter(origin, (number + random_bytes(key).x) / count, seed, direction);
        add_to_sums(project(light.rgb / rays, direction));
    }
    // The sky's share is taken out, to be added back exactly when the light is used.
    barrier();
    float openness = total_of(SUM_WORDS - 1).w;
    barrier();
    [[dont_unroll]] for (uint number = first; openness > 0 && number < count; number += stride) {
        vec3 direction = ray_direction(key, number, count);
        add_to_sums(project(sky_along(direction) * (has_rays ? -openness / rays : 0), direction));
    }
    barrier();
    if (index_in_group() != 0) return;
    store_harmonics(indirect.batch_light, task,
                    harmonics(mat3x4(total_of(0), total_of(1), total_of(2)),
                              mat3x4(total_of(3), total_of(4), total_of(5)), total_of(6)));
    if (lacking_rays > TOLERABLE_LACK * rays && job.purpose == ROUND_MOVING)
        probe_at(slot).traced = TRACED_IN_PART;
}
