// Deferred lighting for billboards. A pixel of a forest or of smoke has many layers, and lighting
// each as it comes takes more time and registers than all the rest of blending. So in a temporal
// view their colours are summed in a few runs, which are lit once blending is done. A run of faint
// layers is lit at one of them, taken at random by its share, which is exact on average.
#ifndef TRANSPARENCY_DEFERRED_LIGHTING_GLSL
#define TRANSPARENCY_DEFERRED_LIGHTING_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/workgroup.glsl"
#include "transparency/composite.glsl"

// With any of the last three, blending has to hold the lighting anyway.
bool defers_lighting() {
    return uses(FEATURE_LIT_SPRITES) && uses(FEATURE_TAA) &&
           !uses(FEATURE_BLENDED_MESHES | FEATURE_SPRITE_SHADERS | FEATURE_LIT_GLOW);
}

// A colour that waits for its light goes through the k-buffer with a minus sign, even if black.
vec3 as_albedo(vec3 color) {
    return -max(color, 1e-9);
}

const uint RED_SIGN = 0x8000;

uvec2 pack_fragment(vec4 color) {
    bool is_albedo = defers_lighting() && color.r < 0;
    return pack_halves(is_albedo ? abs(color) : color) | uvec2(is_albedo ? RED_SIGN : 0, 0);
}

bool is_albedo(uvec2 halves) {
    return defers_lighting() && (halves.x & RED_SIGN) != 0;
}

const uint MOST_RUNS = 4;

struct layer_run {
    uint id;      // of the billboard that it is lit at
    uvec2 albedo; // premultiplied halves, with the run's share of the pixel
};

shared layer_run closed_runs[MOST_RUNS - 1][GROUP_SIZE];

uint run_count = 0, open_run_id = 0;
vec4 open_run = vec4(0);
float run_chooser = 0;

layer_run take_open_run() {
    layer_run run = layer_run(open_run_id, pack_halves(open_run));
    open_run = vec4(0);
    return run;
}

void defer_lighting(inout blend_sum sum, uint id, vec4 albedo) {
    vec4 shown = sum.clear * abs(albedo);
    add_light(sum, vec4(0, 0, 0, albedo.a));
    if (open_run.a > 0 && open_run.a + shown.a > 1.0 / MOST_RUNS && run_count + 1 < MOST_RUNS)
        closed_runs[run_count++][index_in_group()] = take_open_run();
    open_run.rgb += shown.rgb;
    if (takes_place(shown.a, open_run.a, run_chooser)) open_run_id = id;
}

#endif
