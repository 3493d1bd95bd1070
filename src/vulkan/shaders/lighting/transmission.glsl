// What shows through glass, from the picture of the opaque scene; and shadow catchers.
#ifndef LIGHTING_TRANSMISSION_GLSL
#define LIGHTING_TRANSMISSION_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "lighting/brdf.glsl"
#include "lighting/image_lighting.glsl"
#include "lighting/lighting.glsl"
#include "lighting/sky.glsl"
#include "lighting/ssao.glsl"
#include "materials/surface.glsl"
#include "post/blur.glsl"
#include "scene/transform_math.glsl"

// The opaque scene's radiance about a spot, over 2^level pixels, with the sky where there is none.
vec3 radiance_behind(vec2 spot, float level, vec3 direction, float roughness) {
    int finer = int(level) - 1;
    spot = clamp(spot, vec2(0), view.size - 1);
    vec4 light = mix(blur_bilinear(uint64_t(view.radiance), finer, spot),
                     blur_bilinear(uint64_t(view.radiance), finer + 1, spot), fract(level));
    bool plain = !frame_has(FRAME_SKY) && frame.background.a > 0;
    return light.rgb / frame.exposure + (1 - light.a) * (plain
                                                             ? frame.background.rgb / frame.exposure
                                                             : sky_scattered(direction, roughness));
}

float blur_level(float roughness) {
    return clamp(log2(max(ROUGH_GLASS_BLUR * view.size.y * roughness * roughness, 1)), 0,
                 BLUR_LEVELS - 1.001);
}

// Where on the screen a ray leaves the glass, and in which direction.
vec2 refracted_spot(shading_point p, vec2 pixel, float ior, float thickness, out vec3 bent) {
    bent = thickness > 0 ? unit_or(refract(-p.to_eye, p.normal, 1 / ior), -p.to_eye) : -p.to_eye;
    vec3 exit = clip_from_relative(view.camera, p.position + bent * thickness);
    return thickness > 0 ? exit.xy / max(clip_w(view.camera, exit.z), 1e-9) + view.camera.middle
                         : pixel;
}

// Adds what shows through glass to `radiance`, and returns its alpha. As far as the glass neither
// tints, bends nor blurs, it simply blends, so that other see-through things show behind it too.
float transmit(shading_point p, surface at, vec2 pixel, inout vec3 radiance) {
    float ior = material_of(at).ior, thickness = p.thickness;
    float roughness = p.roughness * clamp(2 * ior - 2, 0, 1);
    float level = blur_level(roughness);

    // With dispersion, red and blue are looked up again after green, at indices either side of it.
    float spread = thickness > 0 ? (ior - 1) * 0.025 * material_of(at).dispersion : 0, shift = 0;
    vec3 behind = vec3(0), bent;
    [[dont_unroll]] for (int i = 0; i < (spread > 0 ? 3 : 1); i++) {
        vec2 spot = refracted_spot(p, pixel, max(ior + (i == 1 ? -spread : i / 2 * spread), 1),
                                   thickness, bent);
        behind = mix(behind, radiance_behind(spot, level, bent, roughness),
                     bvec3(i < 2, i == 0, i != 1));
        shift = max(shift, distance(spot, pixel));
    }

    vec3 through = p.color * exp(-material_of(at).absorption * thickness) *
                   (p.transmission * sky_lobes(p).w * under_sheen(p) * (1 - clearcoat_share(p)));
    float blended = min(min3(through), 0.97) * (1 - smoothstep(0.5, 2, max(level, shift / 2)));
    radiance = (radiance + (through - blended) * behind) / (1 - blended);
    return 1 - blended;
}

// How much darker it is here than in the open.
float caught_shadow(shading_point p, reflected_light light, ivec2 pixel) {
    vec3 ambient = light.of_surroundings, lit = ambient + light.of_sources;
    if (frame_has(FRAME_SSAO)) {
        float turn = fract(dither(pixel) + 0.618034 / 16 * frame.noise_seed);
        lit -= ambient * (1 - ssao_visibility(pixel, p.position, p.smooth_normal, turn, true));
    }
    return clamp(1 - dot(lit, vec3(1)) / max(dot(ambient + light.unshadowed, vec3(1)), 1e-9), 0, 1);
}

#endif
