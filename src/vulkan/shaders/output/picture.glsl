// From a sample's light to the picture. Samples are averaged after the tone curve, which keeps the
// edges of bright things smooth.
#ifndef OUTPUT_PICTURE_GLSL
#define OUTPUT_PICTURE_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/memory.glsl"
#include "common/packing.glsl"
#include "post/tonemap.glsl"

// All but the overlay, premultiplied and in the display's range. `light` is premultiplied by the
// share of the pixel that it holds, and the background has what that and the overlay leave.
vec4 scene_color(vec4 light, float overlay_share, vec3 glare) {
    vec4 color = frame.background * max(1 - light.a - overlay_share, 0) + vec4(0, 0, 0, light.a);
    if (light.a > 0) color.rgb += light.a * tonemap(light.rgb * (1 / light.a) + glare);
    if (glare != vec3(0)) color.rgb += max(1 - light.a - overlay_share, 0) * tonemap(glare);
    return color;
}

// Light that was added over nothing must still show against a transparent background.
vec4 with_overlay(vec4 scene, vec4 overlay) {
    vec4 color = min(scene + overlay, brightest_shown());
    return vec4(color.rgb, min(max(color.a, max3(color.rgb)), 1));
}

// Returns the mean of the samples so far.
vec4 accumulate(uint index, vec4 sum) {
    if (!uses(FEATURE_AVERAGING)) return sum;
    if (frame.sample_index > 0) sum += read_floats(uint64_t(view.sample_sums), index);
    if (frame.sample_index + 1 < frame.sample_count)
        write_floats(uint64_t(view.sample_sums), index, sum);
    return sum / (frame.sample_index + 1);
}

uint picture_index(ivec2 pixel) {
    return pixel.y * frame.picture_size.x + pixel.x;
}

uint encode_pixel(vec4 color) {
    vec3 straight = clamp(color.rgb * (color.a > 0 ? 1 / color.a : 0), 0, 1);
    vec4 levels = round(255 * vec4(encode_srgb(straight), clamp(color.a, 0, 1)));
    ivec2 halves = to_integers(levels.xz + 256 * levels.yw);
    return halves.x | halves.y << 16;
}

vec4 decode_pixel(uint bytes) {
    vec4 color = unpackUnorm4x8(bytes);
    return vec4(decode_srgb(color.rgb), 1) * color.a;
}

void write_picture(uint index, vec4 color) {
    view.picture.at[index] = encode_pixel(color);
    if (!IS_ONE_OF_MANY && frame.tonemap == TONEMAP_LINEAR)
        view.linear_picture.at[index] = pack_halves(color);
}

// Premultiplied.
vec4 read_picture(uint index) {
    return frame.tonemap == TONEMAP_LINEAR ? unpack_halves(view.linear_picture.at[index])
                                           : decode_pixel(view.picture.at[index]);
}

void blend_over_picture(uint index, vec4 color) {
    write_picture(index, color + read_picture(index) * (1 - color.a));
}

#endif
