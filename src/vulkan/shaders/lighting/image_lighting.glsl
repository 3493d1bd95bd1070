// Image-based lighting by the split-sum approximation (Karis, Real Shading in Unreal Engine 4,
// 2013), from the sky or from what indirect light says is around.
#ifndef LIGHTING_IMAGE_LIGHTING_GLSL
#define LIGHTING_IMAGE_LIGHTING_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "indirect/harmonics.glsl"
#include "indirect/reflection_requests.glsl"
#include "lighting/brdf.glsl"
#include "lighting/sky.glsl"

vec4 sky_lobes(shading_point p) {
    vec2 dfg = dfg_terms(facing_eye(p, p.normal), p.roughness).xy;
    vec3 on_metal = vec3(0);
    [[dont_flatten]] if (p.metallic > 0) on_metal = specular_albedo(min(p.color, 1), 1, dfg);
    vec4 lobes = weigh_lobes(p, on_metal, specular_albedo(p.f0, p.specular, dfg));
    // Where it is partly metal, that part dims the diffuse too, as in the Khronos viewer. Bounces
    // give the light back as the colour nears white, so a white surface still loses none.
    float white = min(max3(p.color), 1), dimmed = (1 - p.metallic) * (1 - max3(lobes.rgb));
    return vec4(lobes.rgb, mix(dimmed, lobes.w, white * white * white));
}

// A stretched lobe is imitated by a normal that is bent across the anisotropy.
vec3 mirrored_view(shading_point p) {
    vec3 normal = p.normal;
    if (uses(FEATURE_ANISOTROPY) && p.anisotropy > 0) {
        vec3 across = cross(p.normal, p.anisotropy_tangent);
        float straight = 1 - p.anisotropy * (1 - p.roughness);
        normal = unit_or(mix(cross(cross(across, p.to_eye), across), p.normal,
                             straight * straight * straight * straight),
                         p.normal);
    }
    return reflect(-p.to_eye, normal);
}

bool has_indirect_light(shading_point p) {
    return uses(FEATURE_INDIRECT_LIGHT) && p.light_sample != NO_SAMPLE;
}

vec3 irradiance_around(shading_point p, harmonics around, vec3 normal) {
    vec3 from_sky = sky_irradiance(normal);
    return has_indirect_light(p) ? evaluate(around, normal, from_sky) : from_sky;
}

// Probes have no detail, so the sky lends its own as far as it seems to show that way.
vec3 radiance_around(shading_point p, harmonics around, vec3 direction, float roughness) {
    vec3 light = sky_prefiltered(direction, roughness);
    if (has_indirect_light(p)) {
        vec3 blurred = sky_irradiance(direction), mean = evaluate(around, direction, blurred);
        float shows = min(max3(mean) / max(max3(blurred), 1e-30), 1) *
                      min(2.5 * around.ninth_and_openness.w, 1);
        light = max(mean + shows * (light - blurred), 0);
    }
    return light;
}

// `request` gets the glossy lobe that matters most.
vec3 reflect_surroundings(shading_point p, out reflection_request request) {
    request = NO_REQUEST;
    harmonics around = DARKNESS;
    if (has_indirect_light(p)) around = load_harmonics(indirect.sample_light, p.light_sample);
    vec3 diffuse = irradiance_around(p, around, p.normal), light = p.color * diffuse;
    if (!p.is_billboard) {
        vec4 lobes = sky_lobes(p);
        vec3 mirrored = mirrored_view(p),
             reflected = radiance_around(p, around, mirrored, p.roughness);
        light = lobes.rgb * reflected + light * (lobes.w * (1 - p.transmission));
        if (uses(FEATURE_SHEEN) && p.sheen != vec3(0)) {
            lobes.rgb *= under_sheen(p);
            light = light * under_sheen(p) +
                    p.sheen / max3(p.sheen) * (1 - under_sheen(p)) *
                        mix(diffuse, irradiance_around(p, around, mirrored), 0.5);
        }
        request = reflection_request(lobes.rgb * (1 - clearcoat_share(p)) *
                                         traced_share(p.roughness, max3(lobes.rgb)),
                                     reflected, reflection_lobe(mirrored, p.roughness, false));
        if (uses(FEATURE_CLEARCOAT) && p.clearcoat > 0) {
            mirrored = reflect(-p.to_eye, p.clearcoat_normal);
            reflected = radiance_around(p, around, mirrored, p.clearcoat_roughness);
            light = mix(light, reflected, clearcoat_share(p));
            float weight =
                clearcoat_share(p) * traced_share(p.clearcoat_roughness, clearcoat_share(p));
            if (p.metallic < 0.5 ? weight > 0 : max3(request.weight) == 0)
                request =
                    reflection_request(vec3(weight), reflected,
                                       reflection_lobe(mirrored, p.clearcoat_roughness, false));
        }
        light *= p.occlusion;
        request.assumed *= request.weight * p.occlusion;
    }
    return light;
}

#endif
