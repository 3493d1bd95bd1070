#version 460
// Tone-maps a sample and averages it into the picture. Averaging after the curve keeps the edges of
// bright things smooth.
#include "common.glsl"
#define GROUP_SIZE LARGE_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "sky.glsl"
#include "tonemap.glsl"

// Premultiplied, in the display's range.
vec4 sample_color(ivec2 pixel) {
    uvec2 halves = frame.light.at[pixel_index(pixel)];
    vec4 light = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
    if (light.a == 0) {
        if (!frame_has(FRAME_SKY)) return frame.background;
        light.rgb = sky_radiance(normalize(pixel_ray(pixel))) * frame.exposure;
    }
    return vec4(tonemap(light.rgb), 1);
}

void main() {
    ivec2 pixel = tile_pixel(group_index());
    if (any(greaterThanEqual(pixel, frame.size))) return;
    uint index = pixel_index(pixel);
    vec4 sum = sample_color(pixel);
    if (frame.sample_index > 0) sum += frame.sums.at[index];
    if (frame.sample_index + 1 < frame.sample_count) {
        frame.sums.at[index] = sum;
        return;
    }
    vec3 color = sum.a > 0 ? sum.rgb / sum.a : vec3(0);
    frame.picture.at[index] = packUnorm4x8(vec4(encode_srgb(color), sum.a / frame.sample_count));
}
