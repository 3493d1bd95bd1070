// The light that leaves a mesh's surface toward the eye: the steps before and after reflect_all.
#ifndef LIGHTING_SHADING_GLSL
#define LIGHTING_SHADING_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "editor/view_modes.glsl"
#include "lighting/brdf.glsl"
#include "lighting/fog.glsl"
#include "lighting/lighting.glsl"
#include "lighting/screen_reflections.glsl"
#include "lighting/ssao.glsl"
#include "lighting/transmission.glsl"
#include "materials/decals.glsl"
#include "materials/effects.glsl"
#include "materials/material.glsl"
#include "materials/surface.glsl"

// What hides the sky is taken to be as pale as the point and half lit, so it gives some light back.
// A polished metal reflects one direction, which the hidden share says little about.
float with_bounces(shading_point p, float visibility) {
    float hidden = (1 - visibility) * mix(1, p.roughness * p.roughness, p.metallic);
    return (1 - hidden) / (1 - 0.5 * min(max3(p.color), 1) * hidden);
}

// As in glTF, lines and points without normals are unlit. A shadow catcher is white ground.
shading_point point_to_light(surface at, ivec2 pixel, bool opaque) {
    shading_point p = read_material(at, pixel);
    p.is_blended = !opaque;
    p.catches_shadow = uses(FEATURE_SHADOW_CATCHERS) && material_is(at, MATERIAL_CATCHES_SHADOW);
    if (uses(FEATURE_VIEW_MODES)) return p;
    bool faceless = at.mesh.topology != TOPOLOGY_TRIANGLES && (at.mesh.flags & MESH_NORMALS) == 0;
    p.is_lit = p.catches_shadow || (!faceless && !material_is(at, MATERIAL_UNLIT));
    if (p.catches_shadow)
        p.color = vec3(1), p.metallic = 0, p.roughness = 1, p.occlusion = 1;
    else if (uses(FEATURE_DECALS))
        apply_decals(p, at, pixel);
    if (p.is_lit && opaque && frame_has(FRAME_SSAO))
        p.occlusion =
            min(p.occlusion,
                with_bounces(p, blurred_ssao(pixel, dot(p.position, view.camera.forward))));
    return p;
}

// Radiance at the eye, with straight alpha.
vec4 surface_radiance(surface at, shading_point p, inout reflected_light light, ivec2 pixel) {
    float alpha = p.alpha;
    if (uses(FEATURE_VIEW_MODES))
        return vec4(decode_srgb(inspect_surface(at, p.position, p.normal, p.to_eye, pixel)), alpha);
    if (p.catches_shadow) return vec4(0, 0, 0, alpha * caught_shadow(p, light, pixel));

    vec3 radiance = light.of_sources + light.of_surroundings;
    if (p.is_lit) {
        if (uses(FEATURE_TRANSMISSION) && uses(FEATURE_INDIRECT_LIGHT) &&
            material_is(at, MATERIAL_TRANSMITS) && max3(light.request.weight) > 0)
            radiance = max(radiance + screen_reflection(p.position, light.request), 0);
        float seen = fog_transmittance_to(p.position, pixel);
        light.request.weight *= seen, light.request.assumed *= seen;
        light.request.lobe.is_exact = at.mesh.level_count == 1;
    }
    radiance += p.emission + effect_light(at, p.normal, p.to_eye);
    if (uses(FEATURE_TRANSMISSION) && material_is(at, MATERIAL_TRANSMITS))
        alpha *= transmit(p, at, pixel, radiance);
    return vec4(through_fog(radiance, p.position, pixel, fog_at_pixel(pixel)), alpha);
}

#endif
