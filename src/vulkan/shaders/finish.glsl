// From a sample's light to the picture. Samples are averaged after the tone curve, which keeps the
// edges of bright things smooth.
#include "tonemap.glsl"

// All but the overlay, premultiplied and in the display's range. `light` is premultiplied by the
// share of the pixel that it holds, and the background has what that and the overlay leave.
vec4 scene_color(vec4 light, float overlay_share, vec3 glare) {
    vec4 color = frame.background * max(1 - light.a - overlay_share, 0) + vec4(0, 0, 0, light.a);
    if (light.a > 0) color.rgb += light.a * tonemap(light.rgb / light.a + glare);
    if (glare != vec3(0)) color.rgb += max(1 - light.a - overlay_share, 0) * tonemap(glare);
    return color;
}

// Light that was added over nothing must still show against a transparent background.
vec4 with_overlay(vec4 scene, vec4 overlay) {
    vec4 color = min(scene + overlay, 1);
    return vec4(color.rgb, max(color.a, max3(color.rgb)));
}

// Returns the mean of the samples so far.
vec4 accumulate(uint index, vec4 sum) {
    if (frame.sample_index > 0) sum += frame.sums.at[index];
    if (frame.sample_index + 1 < frame.sample_count) frame.sums.at[index] = sum;
    return sum / (frame.sample_index + 1);
}

void write_picture(uint index, vec4 color) {
    frame.picture.at[index] =
        packUnorm4x8(vec4(encode_srgb(color.a > 0 ? color.rgb / color.a : vec3(0)), color.a));
}
