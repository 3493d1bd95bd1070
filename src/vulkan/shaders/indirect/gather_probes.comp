#version 460
// Gives each sample the mean light of the probes that it is linked to.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "indirect/harmonics.glsl"
#include "indirect/probes.glsl"

// For the headlight.
void count_light(harmonics light) {
    const float BLACK = 1e-3, SHUT_IN = 1e-3;
    uvec2 sums = subgroupAdd(uvec2(1, max3(mean_over_sphere(light)) * frame.exposure > BLACK ||
                                          light.ninth_and_openness.w > SHUT_IN));
    if (subgroupElect()) atomicAdd(uint64_t_array(indirect.darkness).at[0], packUint2x32(sums));
}

void main() {
    uint number = thread_index();
    if (number >= list_totals(sample_list()).x) return;
    vec2 weights = vec2(0), shares = vec2(0); // of the two cells
    bool is_crowded_out = false;
    for (uint i = 0; i < SAMPLE_LINKS; i++) {
        uvec2 link = indirect.links.at[number * SAMPLE_LINKS + i];
        vec2 weight_and_share = unpackHalf2x16(link.y), cell = vec2(i < 8, i >= 8);
        is_crowded_out = is_crowded_out || (link.x == NO_PROBE && weight_and_share.x > 0);
        if (link.x != NO_PROBE)
            weights += cell * weight_and_share.x, shares = max(shares, cell * weight_and_share.y);
    }
    vec2 scales = shares / max(shares.x + shares.y, 1e-9) / max(weights, 1e-9);
    harmonics sum = DARKNESS;
    for (uint i = 0; i < SAMPLE_LINKS; i++) {
        uvec2 link = indirect.links.at[number * SAMPLE_LINKS + i];
        if (link.x != NO_PROBE)
            add_harmonics(sum, load_harmonics(indirect.probe_light, link.x),
                          unpackHalf2x16(link.y).x * (i < 8 ? scales.x : scales.y));
    }
    // The table fills only among countless loose things, which the sky gets in between.
    if (is_crowded_out && weights == vec2(0)) sum.ninth_and_openness.w = 1;
    if (indirect.has_headlight != 0) count_light(sum);
    store_harmonics(indirect.sample_light, indirect.samples.at[number].index, sum);
}
