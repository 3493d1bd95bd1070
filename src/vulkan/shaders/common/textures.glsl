// Reading textures.
#ifndef COMMON_TEXTURES_GLSL
#define COMMON_TEXTURES_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"

layout(set = TEXTURE_SET, binding = SAMPLER_BINDING) uniform sampler samplers[];
layout(set = TEXTURE_SET, binding = IMAGE_BINDING) uniform texture2D images[];

// Where a texture is read, and how that moves from one pixel to the next.
struct lookup {
    uint image, filtering;
    vec2 uv;
    mat2 derivatives;
};

#define lookup_sampler(where)                                                                      \
    nonuniformEXT(                                                                                 \
        sampler2D(images[nonuniformEXT(where.image)], samplers[nonuniformEXT(where.filtering)]))

// Keeps, for each texture, one more than the log2 of the most texels along a side that are needed.
void note_detail(uint image, mat2 derivatives) {
    const float MOST_ANISOTROPY = 16;
    vec2 steps = vec2(length(derivatives[0]), length(derivatives[1]));
    float finest = max(min(steps.x, steps.y), max(steps.x, steps.y) / MOST_ANISOTROPY);
    uint detail = 1 + uint(clamp(ceil(-log2(max(finest, 1e-9))), 0, 14));
    if (frame.texture_feedback.at[image / 2] < detail)
        atomicMax(frame.texture_feedback.at[image / 2], detail);
}

vec4 read_lookup(lookup where) {
    mat2 derivatives = where.derivatives * frame.texture_footprint;
    if (uses(FEATURE_TEXTURE_FEEDBACK)) note_detail(where.image, derivatives);
    return textureGrad(lookup_sampler(where), where.uv, derivatives[0], derivatives[1]);
}

// Where alpha is coverage an image is premultiplied, unless it is compressed or has floats.
bool is_premultiplied(uint image) {
    return (frame.premultiplied_textures.at[image / 64] >> image / 2 % 32 & 1) != 0;
}

vec4 with_straight_alpha(uint image, vec4 texel) {
    return texel.a < 1 && is_premultiplied(image)
               ? vec4(min(texel.rgb / max(texel.a, 1e-6), 1), texel.a)
               : texel;
}

// No normal has a blue of zero, so that means that the map has only two channels.
vec3 read_normal(lookup where) {
    vec3 normal = read_lookup(where).xyz * 2 - 1;
    return normal.z > -1 ? normal : vec3(normal.xy, sqrt(max(1 - dot(normal.xy, normal.xy), 0)));
}

// Alpha at full resolution: averaged first, it would sink under the cutoff and thin out with
// distance. Where a pixel covers many texels it takes one at random, lest a pattern alias.
float read_cutout_alpha(lookup where, ivec2 pixel) {
    vec2 size = textureSize(lookup_sampler(where), 0);
    float texels = max(length(where.derivatives[0] * size), length(where.derivatives[1] * size));
    vec2 offset = scatter_offset(uvec2(pixel.x + (frame.noise_seed << 16), pixel.y));
    offset *= smoothstep(2, 6, texels * frame.texture_footprint * frame.texture_footprint) *
              frame.texture_footprint;
    return textureLod(lookup_sampler(where), where.uv + where.derivatives * offset, 0).a;
}

#endif
