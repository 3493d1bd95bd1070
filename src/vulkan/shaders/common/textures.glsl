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

vec4 read_lookup(lookup where) {
    mat2 derivatives = where.derivatives * frame.texture_footprint;
    return textureGrad(lookup_sampler(where), where.uv, derivatives[0], derivatives[1]);
}

// Where alpha matters the image is premultiplied, so that clear texels lend filtering no colour.
vec4 without_premultiply(vec4 texel) {
    return vec4(min(texel.rgb / max(texel.a, 1e-6), 1), texel.a);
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
