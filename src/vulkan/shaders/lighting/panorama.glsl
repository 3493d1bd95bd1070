// Between directions and an equirectangular picture.
#ifndef LIGHTING_PANORAMA_GLSL
#define LIGHTING_PANORAMA_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/textures.glsl"

vec2 panorama_uv(vec3 direction) {
    float around = direction.xz == vec2(0) ? 0 : atan(direction.z, direction.x);
    return vec2(0.5 + around / (2 * PI), acos(clamp(direction.y, -1, 1)) / PI);
}

vec3 read_panorama(uint image, uint filtering, vec3 direction, float level) {
    return textureLod(sampler2D(images[image], samplers[filtering]), panorama_uv(direction), level)
        .rgb;
}

// The level at which a texel spans this many radians.
float panorama_level(float angle) {
    return log2(max(angle * textureSize(images[PANORAMA_IMAGE], 0).y / PI, 1));
}

#endif
