// Mixing the blurred light back in, as bloom (Jimenez, Next Generation Post Processing in Call of
// Duty: Advanced Warfare, 2014).
#ifndef POST_BLOOM_GLSL
#define POST_BLOOM_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "output/picture.glsl"
#include "post/blur.glsl"

vec3 glare_at(ivec2 pixel) {
    return frame.bloom > 0 ? frame.bloom * blur_bilinear(uint64_t(view.composed), 0, pixel).rgb
                           : vec3(0);
}

vec4 bloomed_color(vec4 light, float overlay_share, vec3 glare) {
    return scene_color(vec4(light.rgb * (1 - frame.bloom), light.a), overlay_share, glare);
}

// The sample's colour with bloom and the overlay, averaged with the samples before it.
vec4 accumulate_bloomed(ivec2 pixel, vec4 overlay) {
    uint index = pixel_index(pixel);
    vec4 scene = bloomed_color(unpack_halves(view.composed.at[index]), overlay.a, glare_at(pixel));
    return accumulate(index, with_overlay(scene, overlay));
}

#endif
