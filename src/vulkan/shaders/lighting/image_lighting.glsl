// Image-based lighting by the split-sum approximation (Karis, Real Shading in Unreal Engine 4,
// 2013).
#ifndef LIGHTING_IMAGE_LIGHTING_GLSL
#define LIGHTING_IMAGE_LIGHTING_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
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

vec3 reflect_panorama_sun(shading_point p) {
    vec2 highlights =
        vec2(prefiltered_share(p.roughness), prefiltered_share(p.clearcoat_roughness));
    p.roughness = widened_for_sun(p.roughness);
    p.clearcoat_roughness = widened_for_sun(p.clearcoat_roughness);
    return reflect_light(p, sky.to_panorama_sun, highlights) * sky.panorama_sun *
           (p.is_billboard ? 1 : p.occlusion);
}

vec3 reflect_sky(shading_point p) {
    if (p.is_billboard) return p.color * sky_irradiance(p.normal);
    vec4 lobes = sky_lobes(p);
    vec3 mirrored = mirrored_view(p), around = sky_irradiance(p.normal);
    vec3 light = lobes.rgb * sky_prefiltered(mirrored, p.roughness) +
                 p.color * around * (lobes.w * (1 - p.transmission));
    if (uses(FEATURE_SHEEN) && p.sheen != vec3(0))
        light = light * under_sheen(p) + p.sheen / max3(p.sheen) * (1 - under_sheen(p)) *
                                             mix(around, sky_irradiance(mirrored), 0.5);
    if (uses(FEATURE_CLEARCOAT) && p.clearcoat > 0)
        light = mix(light,
                    sky_prefiltered(reflect(-p.to_eye, p.clearcoat_normal), p.clearcoat_roughness),
                    clearcoat_share(p));
    return light * p.occlusion;
}

#endif
