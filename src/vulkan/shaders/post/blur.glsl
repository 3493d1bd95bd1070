// A chain of ever smaller and blurrier copies of the light, laid out as the Hi-Z pyramid is. Level
// -1 is the source.
#ifndef POST_BLUR_GLSL
#define POST_BLUR_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "culling/hiz.glsl"

struct blur_image {
    uint64_t texels;
    ivec2 size;
};

blur_image find_blur_image(uint64_t source, int level) {
    return level < 0 ? blur_image(source, view.size)
                     : blur_image(uint64_t(view.blurs) + 8ul * frame.level_offsets[level],
                                  hiz_size(level));
}

vec4 blur_texel(blur_image from, ivec2 at) {
    at = clamp(at, ivec2(0), from.size - 1);
    vec4 light = unpack_halves(uvec2_array(from.texels).at[at.y * from.size.x + at.x]);
    return vec4(light.rgb, min(light.a, 1));
}

// `spot` is in the view's pixels.
vec4 blur_bilinear(uint64_t source, int level, vec2 spot) {
    blur_image from = find_blur_image(source, level);
    spot = (spot + 0.5) / (1 << (level + 1)) - 0.5;
    ivec2 first = ivec2(floor(spot));
    vec2 within = spot - first;
    return mix(mix(blur_texel(from, first), blur_texel(from, first + ivec2(1, 0)), within.x),
               mix(blur_texel(from, first + ivec2(0, 1)), blur_texel(from, first + 1), within.x),
               within.y);
}

#endif
