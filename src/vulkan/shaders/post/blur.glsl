// A chain of ever smaller and blurrier copies of the light, laid out as the Hi-Z pyramid is. Level
// -1 is the source.
#ifndef POST_BLUR_GLSL
#define POST_BLUR_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "culling/hiz.glsl"

vec4 blur_texel(uint64_t source, int level, ivec2 at) {
    ivec2 size = level < 0 ? view.size : hiz_size(level);
    at = clamp(at, ivec2(0), size - 1);
    if (level >= 0)
        return unpack_halves(view.blurs.at[frame.level_offsets[level] + at.y * size.x + at.x]);
    vec4 light = unpack_halves(uvec2_array(source).at[pixel_index(at)]);
    return vec4(light.rgb, min(light.a, 1));
}

// `spot` is in the view's pixels.
vec4 blur_bilinear(uint64_t source, int level, vec2 spot) {
    spot = (spot + 0.5) / (1 << (level + 1)) - 0.5;
    ivec2 first = ivec2(floor(spot));
    vec2 within = spot - first;
    return mix(mix(blur_texel(source, level, first), blur_texel(source, level, first + ivec2(1, 0)),
                   within.x),
               mix(blur_texel(source, level, first + ivec2(0, 1)),
                   blur_texel(source, level, first + 1), within.x),
               within.y);
}

#endif
