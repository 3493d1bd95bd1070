#version 460
// Links each sample to the probes around it that it can see, with a thread for each. A second run
// is for samples in crevices, which saw none: they take those of points toward the eye.
#define ARGUMENT uint is_retry
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "indirect/probes.glsl"
#include "proxy/rays.glsl"
#include "proxy/work_stealing.glsl"

const float LIFT = 0.3; // cells. Probes that are nearer to the surface fade out

vec3 toward_eye(vec3 position) {
    return view.camera.orthographic != 0 ? -view.camera.forward : -normalize(position);
}

// The way to the eye may graze a solid that is a little larger in the proxy. A point in there sees
// only probes that are dark.
bool is_in_solid(vec3 point, vec3 to_eye, float reach) {
    ray_hit hit = trace_ray(RAY_DIFFUSE, point, to_eye, reach, 0);
    if (hit.triangle == BVH_NONE) return false;
    gpu_proxy_triangle t = proxy_triangle(hit.triangle);
    return is_opaque(t.flags) && dot(cross(t.first_side, t.second_side), to_eye) > 0;
}

void main() {
    const float BLEND_FROM = 0.7, BEHIND = 0.02;
    uint number = thread_index() / SAMPLE_LINKS, corner = thread_index() % 8;
    bool is_second = thread_index() % SAMPLE_LINKS >= 8;
    if (number >= list_totals(sample_list()).x) return;
    gpu_sample it = indirect.samples.at[number];
    if (is_retry != 0 && it.is_linked != 0) return;

    float spacing = indirect.gather_spacing * (it.normal == vec3(0) ? 2 : 1), share;
    if (is_retry != 0) {
        it.position += toward_eye(it.position) * view_scale(it.position) *
                       (is_second ? 0.5 : min(spacing, 0.25));
        it.normal = vec3(0);
    }
    float level = level_at(it.position, spacing), coarser = smoothstep(BLEND_FROM, 1, fract(level));
    if (is_retry != 0)
        share = is_second ? 0.01 : 1;
    else
        share = is_second ? coarser : 1 - coarser;
    probe_grid grid = grid_of(int(floor(level)) + int(is_second && is_retry == 0));
    vec3 cells = on_grid(grid, it.position) + it.normal * LIFT,
         probe = floor(cells) + (uvec3(corner, corner >> 1, corner >> 2) & 1),
         shares = 1 - abs(probe - cells), target = off_grid(grid, probe);
    float weight = 1000 * shares.x * shares.y * shares.z + 1;
    if (it.normal != vec3(0))
        weight *= mix(BEHIND, 1,
                      smoothstep(0, LIFT * grid.spacing, dot(target - it.position, it.normal)));

    float pixel = clip_w(view.camera, dot(it.position, view.camera.forward)) /
                  view.camera.pixels_per_meter,
          error = 1.5 * (min(proxy_error(it.position), 0.2 * view_scale(it.position) * spacing) +
                         pixel * frame.lod_errors[counts.lod_step > 0 ? 1 : 0]);
    // Only the way to the eye is known to be free.
    vec3 to_eye = toward_eye(it.position),
         from = it.position +
                to_eye * min(error / max(dot(it.normal, to_eye), 0.2), view_scale(it.position) / 3);
    // A moving view saves this ray: its samples change with each frame, and TAA averages them.
    bool is_buried = share > 0 && is_retry == 0 && !frame_has(FRAME_IN_MOTION) &&
                     is_in_solid(from, to_eye, min(8 * error, view_scale(it.position) / 3));
    uint slot = NO_PROBE;
    bool has_ray = share > 0 && !is_buried;
    ray_hit hit = trace_ray_together(RAY_SIGHT, from, target - from, float(has_ray), 0);
    if (has_ray && hit.triangle == BVH_NONE) {
        slot = find_probe(grid, probe, PROBE_GATHER, true, indirect.tick);
        if (is_retry == 0) indirect.samples.at[number].is_linked = 1;
    } else {
        weight = 0;
    }
    indirect.links.at[thread_index()] = uvec2(slot, packHalf2x16(vec2(weight, share)));
}
