#version 460
// Gives each sample the mean light of the probes that it is linked to.
#define ARGUMENT gpu_probe_round job
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "indirect/harmonics.glsl"
#include "indirect/probes.glsl"

// For the headlight.
void count_light(harmonics light) {
    const float BLACK = 4e-3, SHUT_IN = 0.02;
    uvec2 sums = subgroupAdd(uvec2(1, max3(mean_over_sphere(light)) * frame.exposure > BLACK ||
                                          light.ninth_and_openness.w > SHUT_IN));
    if (subgroupElect()) atomicAdd(uint64_t_array(indirect.darkness).at[0], packUint2x32(sums));
}

void main() {
    uint number = thread_index();
    if (!is_due(job) || number >= list_totals(sample_list()).x) return;
    vec2 weights = vec2(0), shares = vec2(0); // of the two cells
    bool is_crowded_out = false;
    uint lit = 0, linked = 0;
    [[unroll]] for (uint i = 0; i < SAMPLE_LINKS; i++) {
        uvec2 link = indirect.links.at[number * SAMPLE_LINKS + i];
        vec2 weight_and_share = unpackHalf2x16(link.y), cell = vec2(i < 8, i >= 8);
        is_crowded_out = is_crowded_out || (link.x == NO_PROBE && weight_and_share.x > 0);
        bool is_linked = link.x != NO_PROBE, is_lit = probe_at(is_linked ? link.x : 0).updates > 0;
        linked |= uint(is_linked) << i, lit |= uint(is_linked && is_lit) << i;
        if (is_linked && is_lit)
            weights += cell * weight_and_share.x, shares = max(shares, cell * weight_and_share.y);
    }
    if (linked != 0 && lit == 0) indirect.lists.at[0].is_urgent = 1;
    vec2 scales = shares / max(shares.x + shares.y, 1e-9) / max(weights, 1e-9);
    harmonics sum = DARKNESS;
    for (; lit != 0; lit &= lit - 1) {
        uint i = findLSB(lit);
        uvec2 link = indirect.links.at[number * SAMPLE_LINKS + i];
        add_harmonics(sum, load_harmonics(indirect.probe_light, link.x),
                      unpackHalf2x16(link.y).x * (i < 8 ? scales.x : scales.y));
    }
    // The table fills only among countless loose things, which the sky gets in between.
    if (is_crowded_out && weights == vec2(0)) sum.ninth_and_openness.w = 1;
    if (indirect.has_headlight != 0) count_light(sum);
    store_harmonics(indirect.sample_light, indirect.samples.at[number].index, sum);
}
