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
int fill_tile(ivec2 place) {
    ivec2 first = place & ~int(TILE_SIZE - 1), span = ivec2(SPAN);
    tile_corner = find_picture_pixel(first).sampled;
    if (uses(FEATURE_UPSCALING))
        span = min(find_picture_pixel(first + int(TILE_SIZE) - 1).sampled - tile_corner + 1 +
                       2 * APRON,
                   SPAN);
    bool blends = has_blended_layer() && read_history_texel(BLENDED, place).lock > 0;
    for (int i = int(index_in_group()); i < span.x * span.y; i += int(GROUP_SIZE)) {
        ivec2 within = ivec2(i % span.x, i / span.x),
              other = clamp(tile_corner - APRON + within, ivec2(0), view.size - 1);
        if (split_into_layers(other, within.y * SPAN + within.x)) blends = true;
    }
    if (has_blended_layer()) return group_or(uint(blends)) != 0 ? BLENDED : BASE;
    barrier();
    return BASE;
}

vec4 overlay_at(ivec2 place) {
    if (!uses(FEATURE_UPSCALING)) return unpack_halves(view.overlay.at[pixel_index(place)]);
    vec2 spot = spot_in_view(place), first = floor(spot);
    vec4 sum = vec4(0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec2 corner = first + vec2(i & 1, i >> 1), shares = 1 - abs(corner - spot);
        sum += shares.x * shares.y *
               unpack_halves(view.overlay.at[clamped_index(to_integers(corner))]);
    }
    bool averages = uses(FEATURE_OUTLINES | FEATURE_EDGES) && !frame_has(FRAME_IN_MOTION);
    return averages ? accumulate(picture_index(place), sum) : sum;
}

void main() {
    ivec2 place = thread_pixel();
    int top_layer = fill_tile(place);
    if (any(greaterThanEqual(place, frame.picture_size))) return;
    vec4 color = blend_with_history(find_picture_pixel(place), top_layer),
         overlay = overlay_at(place);
    color = with_overlay(color * (1 - overlay.a), overlay);
    if (!uses(FEATURE_UPSCALING) && !frame_has(FRAME_IN_MOTION))
        color = mix(color, accumulate_bloomed(place, overlay), share_of_mean());
    write_picture(picture_index(place), color);
}
