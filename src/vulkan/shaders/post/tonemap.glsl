// From exposed light to what a display can show.
#ifndef POST_TONEMAP_GLSL
#define POST_TONEMAP_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"

// Khronos PBR Neutral, as its specification defines it.
vec3 tonemap_neutral(vec3 color) {
    const float KNEE = 0.76, DESATURATION = 0.15;
    float darkest = min3(color);
    color -= darkest < 0.08 ? darkest * (1 - 6.25 * darkest) : 0.04;
    float peak = max3(color);
    if (peak < KNEE) return color;
    float compressed = 1 - (1 - KNEE) * (1 - KNEE) / (peak + 1 - 2 * KNEE);
    return mix(vec3(compressed), color * (compressed / peak),
               1 / (DESATURATION * (peak - compressed) + 1));
}

// Stephen Hill's fit of the ACES reference and output transforms.
vec3 tonemap_aces(vec3 color) {
    const mat3 ACES_FROM_SRGB =
        mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 SRGB_FROM_ACES =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 v = ACES_FROM_SRGB * (color / 0.6);
    return SRGB_FROM_ACES *
           ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081));
}

float brightest_shown() {
    return frame.tonemap == TONEMAP_LINEAR ? 65504 : 1;
}

vec3 tonemap(vec3 color) {
    if (frame.tonemap == TONEMAP_NEUTRAL) color = tonemap_neutral(color);
    if (frame.tonemap == TONEMAP_ACES) color = tonemap_aces(color);
    return clamp(color, 0, brightest_shown());
}

#endif
