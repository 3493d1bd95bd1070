// Rim light and dissolving, from a material or from an override.
#ifndef MATERIALS_EFFECTS_GLSL
#define MATERIALS_EFFECTS_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/textures.glsl"
#include "common/time.glsl"
#include "materials/material.glsl"
#include "materials/surface.glsl"

// Smooth noise that repeats after `period` cells, so that it can scroll for ever.
float lattice_noise(vec3 point, int period) {
    ivec3 cell = ivec3(floor(point));
    vec3 within = smoothstep(0, 1, point - cell);
    float sum = 0;
    [[unroll]] for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        uvec3 wrapped = (cell + corner) & (period - 1);
        vec3 weights = mix(1 - within, within, bvec3(corner));
        sum += weights.x * weights.y * weights.z *
               scatter_offset(uvec2(wrapped.x + 65536 * wrapped.z, wrapped.y) + 1).x;
    }
    return sum;
}

// About evenly spread between 0 and 1. It sticks to the mesh at rest, so it needs no coordinates.
// It repeats after `period`, a power of two, in units of which the mesh spans `scale`.
float surface_noise(surface at, float scale, int period, vec2 scrolled) {
    vec3 point = (at.rest_corners * at.barycentrics - at.mesh.own_center) *
                 (scale / max(at.mesh.own_size, 1e-30));
    point += vec3(scrolled, 0);
    float noise = lattice_noise(point * 8 + 0.37, 8 * period) +
                  0.45 * lattice_noise(point * 16 + 0.71, 16 * period) +
                  0.2 * lattice_noise(point * 32, 32 * period);
    return 1 / (1 + exp(-8.2 * noise));
}

bool overrides_own(surface at, uint flag) {
    return is_overridden(at) && (override_of(at).flags_set & flag) != 0;
}

gpu_dissolve surface_dissolve(surface at) {
    if (overrides_own(at, MATERIAL_DISSOLVES)) return override_of(at).dissolve;
    return material_of(at).dissolve;
}

// How much more dissolving the point can take. It is gone when this is negative.
float dissolve_margin(surface at, gpu_dissolve dissolve) {
    return min(surface_noise(at, dissolve.scale, 1024, vec2(0)), 0.9999) - dissolve.amount;
}

bool is_dissolved(surface at) {
    return uses(FEATURE_EFFECTS) && material_is(at, MATERIAL_DISSOLVES) &&
           dissolve_margin(at, surface_dissolve(at)) < 0;
}

vec3 rim_light(surface at, vec3 normal, vec3 to_eye) {
    gpu_rim rim = material_of(at).rim;
    if (overrides_own(at, MATERIAL_RIM)) rim = override_of(at).rim;
    float grazing = 1 - clamp(dot(normal, to_eye), 0, 1);
    float strength = grazing > 1e-6 ? pow(grazing, rim.exponent) : 0;
    if (rim.noise == 0) return rim.light * strength;
    vec2 scrolled = vec2(cycle_phase(frame.time, rim.scroll_rates[0]) << 1,
                         cycle_phase(frame.time, rim.scroll_rates[1]) << 1) /
                    4294967296.0;
    mat3x2 uvs = at.uvs[0] * rim.noise_scale;
    float noise = rim.noise_image == 0
                      ? surface_noise(at, rim.noise_scale, 1, scrolled)
                      : read_lookup(lookup(rim.noise_image, 0, uvs * at.barycentrics + scrolled,
                                           uvs * at.derivatives))
                            .r;
    return rim.light * strength * mix(1, noise, rim.noise);
}

vec3 effect_light(surface at, vec3 normal, vec3 to_eye) {
    if (!uses(FEATURE_EFFECTS)) return vec3(0);
    vec3 light = material_is(at, MATERIAL_RIM) ? rim_light(at, normal, to_eye) : vec3(0);
    if (!material_is(at, MATERIAL_DISSOLVES)) return light;
    gpu_dissolve dissolve = surface_dissolve(at);
    // The edge grows from nothing, so that the first moment of dissolving does not flash.
    float width = min(dissolve.edge_width, dissolve.amount), margin = dissolve_margin(at, dissolve);
    return light + (margin < width ? dissolve.edge_color * (1 - smoothstep(0.3, 1, margin / width))
                                   : vec3(0));
}

// Of a masked surface, or of one that is see-through.
float coverage_alpha(surface at, ivec2 pixel) {
    float alpha = at.color.a * material_of(at).color.a;
    if (has_map(at, MAP_COLOR)) {
        lookup where = find_lookup(at, MAP_COLOR);
        bool is_masked = !uses(FEATURE_SHADOW_PASS) || material_is(at, MATERIAL_MASKED);
        alpha *= is_masked ? read_cutout_alpha(where, pixel) : read_lookup(where).a;
    }
    uint shader = surface_shader(at);
    return shader != 0 ? shaded_alpha(shader, at, pixel, alpha) : alpha;
}

// What is see-through casts a dither of texels, which the shadow filter turns into a part shadow.
// They go in steps of a quarter, which it averages with no ripple.
bool lets_light_through(surface at, ivec2 pixel, float alpha) {
    float opacity = (1 - THROUGH_GLASS * material_of(at).transmission) *
                    (is_overridden(at) ? override_of(at).opacity : 1) *
                    (material_is(at, MATERIAL_SEE_THROUGH) ? alpha : 1);
    return opacity <= dither(pixel & 1) + 3.0 / 32;
}

bool is_cut_out(surface at, ivec2 pixel) {
    uint with_alpha = MATERIAL_MASKED | (uses(FEATURE_SHADOW_PASS) ? MATERIAL_SEE_THROUGH : 0);
    float alpha = material_is(at, with_alpha) ? coverage_alpha(at, pixel) : 1;
    return (material_is(at, MATERIAL_MASKED) && alpha < material_of(at).alpha_cutoff) ||
           (uses(FEATURE_SHADOW_PASS) && lets_light_through(at, pixel, alpha)) || is_dissolved(at);
}

#endif
