// Screen-space ambient occlusion, after McGuire and others, Scalable Ambient Obscurance, 2012.
// Its reach is a share of the view, so that it needs no setting for the scene's scale.
#ifndef LIGHTING_SSAO_GLSL
#define LIGHTING_SSAO_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/depth_buffer.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"

// A relative position from the half-size distances that ssao.comp leaves, of opaque surfaces.
vec3 opaque_position(ivec2 pixel) {
    ivec2 at = clamp(pixel, ivec2(0), view.size - 1) >> 1;
    uint bits = view.ssao.at[at.y * ((view.size.x + 1) / 2) + at.x];
    return pixel_origin(2 * at) + pixel_ray(2 * at) * uintBitsToFloat(bits & ~0xFFu);
}

// The share of the sky that is not hidden. `turn`, from 0 to 1, chooses among sets of taps.
// While `resolving`, other tiles are writing the visibility buffer, so those must not be read.
float ssao_visibility(ivec2 pixel, vec3 position, vec3 normal, float turn, bool resolving) {
    const int TAPS = 10;
    const float REACH = 0.05, LEVEL = 0.12, STRENGTH = 2.2;
    float pixels = max(REACH * view.size.y, 4);
    float metres = pixels * clip_w(view.camera, dot(position, view.camera.forward)) /
                   view.camera.pixels_per_meter,
          hidden = 0;
    for (int i = 0; i < TAPS; i++) {
        float out_to = (i + fract(turn * 7.13 + 0.5)) / TAPS,
              angle = 2 * PI * fract(turn + i * 0.381966) - PI;
        vec2 offset = vec2(cos(angle), sin(angle)) * mix(1.5, pixels, out_to * sqrt(out_to));
        ivec2 tap = pixel + to_integers(round(offset));
        vec3 toward =
            ((resolving ? opaque_position(tap) : shown_position(tap)) - position) / metres;
        float squared = dot(toward, toward);
        hidden += max(dot(toward, normal) * inversesqrt(squared + 1e-4) - LEVEL, 0) *
                  clamp(1.3 - squared / 3, 0, 1);
    }
    return 1 / (1 + STRENGTH * hidden / TAPS * (1 + 2 * hidden / TAPS));
}

// From the sixteen half-size values around the pixel, which between them use every set of taps.
float blurred_ssao(ivec2 pixel, float z) {
    ivec2 size = (view.size + 1) / 2, first = (pixel - 3) >> 1;
    float tolerance = max(
        clip_w(view.camera, z) * 0.02 * view.size.y / view.camera.pixels_per_meter, 1e-4 * abs(z));
    vec2 sum = vec2(1e-3);
    for (int y = 0; y < 4; y++) {
        [[unroll]] for (int x = 0; x < 4; x++) {
            ivec2 at = clamp(first + ivec2(x, y), ivec2(0), size - 1);
            uint bits = view.ssao.at[at.y * size.x + at.x];
            sum += vec2((bits & 0xFF) / 255.0, 1) *
                   clamp(2 - abs(uintBitsToFloat(bits & ~0xFFu) - z) / tolerance, 0, 1);
        }
    }
    return sum.x / sum.y;
}

#endif
