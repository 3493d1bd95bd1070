// All the light that a point reflects: of the sky, the sun and the lights.
#ifndef LIGHTING_LIGHTING_GLSL
#define LIGHTING_LIGHTING_GLSL

#include "common/prelude.glsl"
#include "lighting/brdf.glsl"
#include "lighting/image_lighting.glsl"
#include "lighting/light_masks.glsl"
#include "lighting/sky.glsl"
#include "materials/user_shaders.glsl"
#include "shadows/shadows.glsl"

// A billboard casts its shadow turned toward the light, so it looks from in front of that. In a
// sealed space, what seems to be a penumbra has come through a corner that is thinner than a texel.
float visibility_from(uint source, gpu_view_light light, shading_point p, vec3 to_light,
                      ivec2 pixel) {
    float lit =
        light_visibility(source, light,
                         shadow_receiver(p.position, p.is_billboard ? to_light : p.smooth_normal,
                                         p.self_shadow_reach, p.is_blended, pixel_noise(pixel)));
    [[dont_flatten]] if (lit > 0 && lit < 0.999 && has_indirect_light(p) &&
                         is_darkness(indirect.sample_light, p.light_sample)) lit = 0;
    return lit;
}

// The sources that may reach a point: the suns, and then the lights in its masks.
struct source_iterator {
    uvec3 masks;       // their first 16-byte words
    uint words_read;   // of each
    uint first_source; // of those that `bits` stand for
    uvec4 bits;
};

source_iterator sources_at(vec3 position, ivec2 pixel) {
    uint suns = uint(sky.sun != vec3(0)) << SOURCE_SUN | uint(has_panorama_sun())
                                                             << SOURCE_PANORAMA;
    return source_iterator(light_masks(pixel, dot(position, view.camera.forward)) *
                               (frame.light_mask_words / 4),
                           0, 0, uvec4(suns, 0, 0, 0));
}

// False if there are no more.
bool has_next(inout source_iterator it) {
    uvec4_array words = uvec4_array(view.light_masks);
    while (uses(FEATURE_LIGHTS) && it.bits == uvec4(0) &&
           it.words_read < frame.light_mask_words / 4) {
        uvec3 at = it.masks + it.words_read;
        it.bits = words.at[at.x] & words.at[at.y] & words.at[at.z];
        it.first_source = FIRST_LIGHT_SOURCE + 128 * it.words_read++;
    }
    return it.bits != uvec4(0);
}

uint take_next(inout source_iterator it) {
    int word = it.bits.x != 0   ? 0
               : it.bits.y != 0 ? 1
               : it.bits.z != 0 ? 2
                                : 3,
        bit = findLSB(it.bits[word]);
    it.bits ^= uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3))) << bit;
    return uses(FEATURE_LIGHTS | FEATURE_PANORAMA) ? it.first_source + 32 * word + bit : SOURCE_SUN;
}

// A panorama's sun is as wide as it is in the prefiltered sky, and is occluded as that is.
vec3 reflect_source(shading_point p, uint source, vec3 to_light) {
    vec2 highlights = vec2(1);
    float open = 1;
    if (uses(FEATURE_PANORAMA) && source == SOURCE_PANORAMA) {
        highlights = vec2(prefiltered_share(p.roughness), prefiltered_share(p.clearcoat_roughness));
        p.roughness = widened_for_sun(p.roughness);
        p.clearcoat_roughness = widened_for_sun(p.clearcoat_roughness);
        open = p.is_billboard ? 1 : p.occlusion;
    }
    return reflect_light(p, to_light, highlights) * open;
}

void add_source(shading_point p, ivec2 pixel, uint source, gpu_view_light light, vec3 to_light,
                vec3 irradiance, inout vec3 lit, inout vec3 unshadowed) {
    vec3 reflected = irradiance * reflect_source(p, source, to_light);
    float visibility =
        reflected != vec3(0) ? visibility_from(source, light, p, to_light, pixel) : 0;
    unshadowed += reflected;
    if (has_light_shader(p))
        lit += run_light_shader(p, to_light, irradiance, visibility);
    else
        lit += reflected * visibility;
}

// The suns' and the lights' light, with shadows. `unshadowed` gets it without them. They all share
// one loop, since each copy of the shadow filter would be compiled apart.
vec3 reflect_sources(shading_point p, ivec2 pixel, out vec3 unshadowed) {
    vec3 lit = unshadowed = vec3(0);
    source_iterator it = sources_at(p.position, pixel);
    [[dont_unroll]] for (bool more = has_next(it); more;) {
        uint source = take_next(it);
        gpu_view_light light = shadow_source(source);
        vec3 to_light, irradiance = punctual_light(light, p.position, to_light);
        if (irradiance != vec3(0))
            add_source(p, pixel, source, light, to_light, irradiance, lit, unshadowed);
        more = uses(FEATURE_LIGHTS | FEATURE_PANORAMA) && has_next(it);
    }
    return lit;
}

// It fades in as the last of the view goes dark.
vec3 reflect_headlight(shading_point p) {
    const float LIT_SHARE = 0.03;
    uvec2 samples = indirect.darkness.at[0];
    float strength = 1 - smoothstep(0, LIT_SHARE, float(samples.y) / max(samples.x, 1));
    return p.color *
           (strength * (0.1 + 0.5 * abs(dot(p.normal, p.to_eye))) * p.occlusion / frame.exposure);
}

// What a point reflects toward the eye.
struct reflected_light {
    vec3 of_sources, unshadowed; // the second is the first without its shadows
    vec3 of_surroundings;
    reflection_request request;
};

// A point that is not lit shows its colour. A shadow catcher is lit as if it lay in the open.
reflected_light reflect_all(shading_point p, ivec2 pixel) {
    reflected_light light = reflected_light(vec3(0), vec3(0), p.color, NO_REQUEST);
    if (p.is_lit) {
        bool takes_probes = uses(FEATURE_INDIRECT_LIGHT) && !p.catches_shadow;
        if (takes_probes)
            p.light_sample = p.is_blended ? volume_sample(pixel, p.position)
                                          : surface_sample(pixel, p.position, p.smooth_normal);
        light.of_sources = reflect_sources(p, pixel, light.unshadowed);
        if (takes_probes && indirect.has_headlight != 0) light.of_sources += reflect_headlight(p);
        light.of_surroundings = reflect_surroundings(p, light.request);
    }
    return light;
}

#endif
