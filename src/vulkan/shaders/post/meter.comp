#version 460
// Automatic exposure. One group makes a histogram of a grid of pixels, weighted toward the middle.
// Its logarithmic mean, without the darkest and the brightest, is to come out as mid grey
// (Reinhard and others, Photographic Tone Reproduction for Digital Images, 2002).
#define ARGUMENT gpu_meter_job job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"

const uint GRID = 64, BINS = 96;
const float DARKEST = -24, BINS_IN_STOP = 2, STEPS_IN_BIN = 256;

// By bin: the weight of its pixels, and that times how far into the bin each lies.
shared uint weights[BINS], steps[BINS];

void count_pixel(uvec2 cell) {
    vec2 place = (cell + 0.5 + scatter_offset(cell)) / GRID;
    ivec2 pixel = min(ivec2(place * view.size), view.size - 1);
    vec4 light = unpack_halves(view.composed.at[pixel_index(pixel)]);
    float luminance = dot(light.rgb, vec3(0.2126, 0.7152, 0.0722));
    if (luminance == 0 || light.a == 0) return;
    float bin = clamp((log2(luminance / light.a) - DARKEST) * BINS_IN_STOP, 0, BINS - 0.01);
    uint weight = uint(light.a * (64 - 96 * dot(place - 0.5, place - 0.5)));
    atomicAdd(weights[uint(bin)], weight);
    atomicAdd(steps[uint(bin)], weight * uint(fract(bin) * STEPS_IN_BIN + 0.5));
}

// In stops of exposed light. False if nothing is lit.
bool find_mean(out float mean) {
    const vec2 KEPT = vec2(0.3, 0.95);
    float total = 0, below = 0, sum = 0;
    for (uint bin = 0; bin < BINS; bin++) total += weights[bin];
    for (uint bin = 0; bin < BINS; below += weights[bin++]) {
        float share = min(below + weights[bin], KEPT.y * total) - max(below, KEPT.x * total);
        if (share > 0) sum += share * (bin + steps[bin] / (STEPS_IN_BIN * weights[bin]));
    }
    mean = DARKEST + sum / max((KEPT.y - KEPT.x) * total, 1e-9) / BINS_IN_STOP;
    return total > 0;
}

void main() {
    const float MID_GREY = 0.18, SETTLED = 0.05;
    uint thread = index_in_group();
    if (thread < BINS) weights[thread] = steps[thread] = 0;
    barrier();
    for (uint i = thread; i < GRID * GRID; i += GROUP_SIZE) count_pixel(uvec2(i % GRID, i / GRID));
    barrier();
    if (thread != 0) return;

    float mean, stops = job.adaptation < 1 ? frame.adapted_exposure.at[0].stops : 0;
    float wanted = find_mean(mean) ? log2(MID_GREY * frame.exposure) - mean : stops;
    wanted = clamp(wanted, -job.most_stops, job.most_stops);
    stops = mix(stops, wanted, job.adaptation);
    frame.adapted_exposure.at[0] = gpu_exposure(exp2(job.given_stops + stops), stops);
    if (abs(wanted - stops) > SETTLED) counts.is_adapting = 1;
}
