#version 460
// Finishes a sample of a temporal view: see taa.glsl. The overlay of lines, text and grid goes on
// afterwards, so it stays crisp.
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "output/picture.glsl"
#include "post/bloom.glsl"
#include "post/taa.glsl"

// Splits a pixel's colour without the overlay into its layers, for `place` in the shared tile.
// Returns whether anything is blended there.
bool split_into_layers(ivec2 pixel, int place) {
    uint index = pixel_index(pixel);
    float open = 1 - unpack_halves(view.overlay.at[index]).a;
    vec3 glare = glare_at(pixel);
    vec4 color = open > LEAST_SEEN
                     ? bloomed_color(unpack_halves(view.composed.at[index]), 1 - open, glare) / open
                     : UNSEEN;
    uint64_t layer_depth_id = has_blended_layer() ? frame.blended_visibility.at[index] : 0;
    vec4 base = color, layer = color.a < 0 ? UNSEEN : vec4(0);
    uint depth = depth_of(view.visibility.at[index]);
    if (layer_depth_id != 0) {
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
        store_in_tile(BLENDED, place, layer,
                      layer_depth_id != 0 ? depth_of(layer_depth_id) : depth);
    return layer_depth_id != 0;
}

// At rest, the mean of a still's samples takes over from history.
float share_of_mean() {
    const float SETTLED = 8; // samples from which the plain mean is the better picture
    if (frame.sample_index + 1 == frame.sample_count) return 1;
    return min(frame.sample_index / SETTLED, 1);
}

// Returns the top layer that the tile needs. The whole group must call it.
int fill_tile(ivec2 pixel) {
    ivec2 corner = (pixel & ~int(TILE_SIZE - 1)) - APRON;
    bool blends = has_blended_layer() && read_history_texel(BLENDED, pixel).lock > 0;
    for (int i = int(index_in_group()); i < SPAN * SPAN; i += int(GROUP_SIZE)) {
        ivec2 other = clamp(corner + ivec2(i % SPAN, i / SPAN), ivec2(0), view.size - 1);
        if (split_into_layers(other, i)) blends = true;
    }
    if (has_blended_layer()) return group_or(uint(blends)) != 0 ? BLENDED : BASE;
    barrier();
    return BASE;
}

void main() {
    ivec2 pixel = thread_pixel();
    int top_layer = fill_tile(pixel);
    if (any(greaterThanEqual(pixel, view.size))) return;
    uint index = pixel_index(pixel);
    vec4 overlay = unpack_halves(view.overlay.at[index]);
    vec4 color = with_overlay(blend_with_history(pixel, top_layer) * (1 - overlay.a), overlay);
    if (!frame_has(FRAME_IN_MOTION))
        color = mix(color, accumulate_bloomed(pixel, overlay), share_of_mean());
    write_picture(index, color);
}
