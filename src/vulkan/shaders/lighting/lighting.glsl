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

// `reflected` is what the built-in lighting gives with no shadow.
void add_source(shading_point p, ivec2 pixel, uint source, gpu_view_light light, vec3 to_light,
                vec3 irradiance, vec3 reflected, inout vec3 lit, inout vec3 unshadowed) {
    unshadowed += reflected;
    float visibility =
        reflected != vec3(0) ? visibility_from(source, light, p, to_light, pixel) : 0;
    if (has_light_shader(p))
        lit += run_light_shader(p, to_light, irradiance, visibility);
    else
        lit += reflected * visibility;
}

// The sun and a panorama's: in `lit` and `unshadowed`, with and without their shadows.
void add_suns(shading_point p, ivec2 pixel, inout vec3 lit, inout vec3 unshadowed) {
    uint count = has_panorama_sun() ? 2 : 1;
    [[dont_unroll]] for (uint source = uint(sky.sun == vec3(0)); source < count; source++) {
        bool is_sun = !uses(FEATURE_PANORAMA) || source == SOURCE_SUN;
        gpu_view_light sun = sun_source(is_sun ? SOURCE_SUN : SOURCE_PANORAMA);
        vec3 light =
            is_sun ? reflect_light(p, sky.to_sun, vec2(1)) * sky.sun : reflect_panorama_sun(p);
        add_source(p, pixel, source, sun, -sun.direction, sun.intensity, light, lit, unshadowed);
    }
}

void add_punctual_light(shading_point p, ivec2 pixel, uint number, inout vec3 lit,
                        inout vec3 unshadowed) {
    gpu_view_light light = view.lights.at[number];
    vec3 to_light, radiance = punctual_light(light, p.position, to_light);
    if (radiance == vec3(0)) return;
    add_source(p, pixel, FIRST_LIGHT_SOURCE + number, light, to_light, radiance,
               radiance * reflect_light(p, to_light, vec2(1)), lit, unshadowed);
}

void add_punctual_lights(shading_point p, ivec2 pixel, inout vec3 lit, inout vec3 unshadowed) {
    uint words = frame.light_mask_words / 4;
    uvec3 first = light_masks(pixel, dot(p.position, view.camera.forward)) * words;
    uvec4_array masks = uvec4_array(view.light_masks);
    for (uint word_number = 0; word_number < words; word_number++) {
        uvec4 bits = masks.at[first.x + word_number] & masks.at[first.y + word_number] &
                     masks.at[first.z + word_number];
        while (bits != uvec4(0)) {
            int word = bits.x != 0   ? 0
                       : bits.y != 0 ? 1
                       : bits.z != 0 ? 2
                                     : 3,
                bit = findLSB(bits[word]);
            bits ^= uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3))) << bit;
            add_punctual_light(p, pixel, 128 * word_number + 32 * word + bit, lit, unshadowed);
        }
    }
}

// The suns' and the lights' light, with shadows. `unshadowed` gets it without them.
vec3 reflect_sources(shading_point p, ivec2 pixel, out vec3 unshadowed) {
    vec3 lit = unshadowed = vec3(0);
    add_suns(p, pixel, lit, unshadowed);
    if (uses(FEATURE_LIGHTS)) add_punctual_lights(p, pixel, lit, unshadowed);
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

vec3 reflect_all(shading_point p, ivec2 pixel, out reflection_request request) {
    if (uses(FEATURE_INDIRECT_LIGHT))
        p.light_sample = p.is_blended ? volume_sample(pixel, p.position)
                                      : surface_sample(pixel, p.position, p.smooth_normal);
    vec3 unshadowed, light = reflect_sources(p, pixel, unshadowed);
    if (uses(FEATURE_INDIRECT_LIGHT) && indirect.has_headlight != 0) light += reflect_headlight(p);
    return light + reflect_surroundings(p, request);
}

#endif
