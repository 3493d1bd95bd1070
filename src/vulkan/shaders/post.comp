#version 460
// Finishes a sample that needs its neighbours: with bloom, and blended with earlier frames. The
// overlay of lines, text and grid goes on afterwards, so it stays crisp.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "visibility.glsl"
#include "surface.glsl"
#include "owners.glsl"
#include "bins.glsl"
#include "billboards.glsl"
#include "blur.glsl"
#include "motion.glsl"
#include "finish.glsl"
#include "temporal.glsl"

vec3 glare_at(ivec2 pixel) {
    return frame.bloom > 0 ? frame.bloom * blur_bilinear(frame.composed, 0, pixel).rgb : vec3(0);
}

vec4 bloomed_color(vec4 light, float overlay_share, vec3 glare) {
    return scene_color(vec4(light.rgb * (1 - frame.bloom), light.a), overlay_share, glare);
}

// Splits a pixel's colour without the overlay into its layers, for `place` in the shared tile.
void split_into_layers(ivec2 pixel, int place) {
    uint index = pixel_index(pixel);
    float open = 1 - unpack_halves(frame.overlay.at[index]).a;
    vec3 glare = glare_at(pixel);
    vec4 color =
        open > LEAST_SEEN
            ? bloomed_color(unpack_halves(frame.composed.at[index]), 1 - open, glare) / open
            : UNSEEN;
    uint64_t layer_key = has_blended_layer() ? frame.layer_keys.at[index] : 0;
    vec4 base = color, layer = color.a < 0 ? UNSEEN : vec4(0);
    uint depth = key_depth(frame.keys.at[index]);
    if (layer_key != 0) {
        uvec4 behind = frame.backdrops.at[index];
        vec4 light = unpack_halves(behind.zw);
        depth = behind.y, base = UNSEEN, layer = color;
        if (color.a >= 0 && light.a > LEAST_SEEN) {
            base = bloomed_color(vec4(light.rgb, depth != 0 || frame_has(FRAME_SKY)), 0, glare);
            layer = layer_over(base, color, min(light.a / open, 1));
        }
    }
    store_in_tile(BASE, place, base, depth);
    if (has_blended_layer())
        store_in_tile(BLENDED, place, layer, layer_key != 0 ? key_depth(layer_key) : depth);
}

void main() {
    const float SETTLED = 8; // samples from which the plain mean is the better picture
    ivec2 pixel = thread_pixel(), corner = (pixel & ~int(TILE_SIZE - 1)) - APRON;
    for (int i = int(index_in_group()); uses(FEATURE_TEMPORAL) && i < SPAN * SPAN;
         i += int(GROUP_SIZE))
        split_into_layers(clamp(corner + ivec2(i % SPAN, i / SPAN), ivec2(0), frame.size - 1), i);
    barrier();
    if (any(greaterThanEqual(pixel, frame.size))) return;
    uint index = pixel_index(pixel);
    vec4 overlay = unpack_halves(frame.overlay.at[index]),
         scene = bloomed_color(unpack_halves(frame.composed.at[index]), overlay.a, glare_at(pixel)),
         mean = accumulate(index, with_overlay(scene, overlay));
    if (uses(FEATURE_TEMPORAL)) {
        vec4 blended = blend_with_history(pixel);
        float settled = frame.sample_index + 1 == frame.sample_count && frame.sample_count > 1
                            ? 1
                            : min(frame.sample_index / SETTLED, 1);
        mean = mix(with_overlay(blended * (1 - overlay.a), overlay), mean, settled);
    }
    frame.picture.at[index] = encode_pixel(mean);
}
