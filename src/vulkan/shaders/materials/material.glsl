// From a point on a triangle to its material's values there.
#ifndef MATERIALS_MATERIAL_GLSL
#define MATERIALS_MATERIAL_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/textures.glsl"
#include "lighting/brdf.glsl"
#include "materials/extensions.glsl"
#include "materials/normal_maps.glsl"
#include "materials/surface.glsl"

vec4 material_color(surface at) {
    vec4 texel = read_map(at, MAP_COLOR);
    bool uses_alpha = material_is(at, MATERIAL_USES_ALPHA);
    return material_of(at).color * (uses_alpha ? without_premultiply(texel) : vec4(texel.rgb, 1));
}

#define FACTOR(at, name, field) (overrides(at, field) ? override_of(at).name : material_of(at).name)

// Adds `weight` of everything but colour.
void add_material_values(inout shading_point p, surface at, facing base, float weight) {
    vec2 rough_metal = read_map(at, MAP_METAL_ROUGH).gb;
    p.normal += weight * mapped_normal(at, base, MAP_NORMAL, material_of(at).normal_scale);
    p.roughness += weight * FACTOR(at, roughness, OVERRIDES_ROUGHNESS) * rough_metal.x;
    p.metallic += weight * FACTOR(at, metallic, OVERRIDES_METALLIC) * rough_metal.y;
    p.occlusion +=
        weight * mix(1, read_map(at, MAP_OCCLUSION).r, material_of(at).occlusion_strength);
    p.emission +=
        weight * FACTOR(at, emissive, OVERRIDES_EMISSIVE) * read_map(at, MAP_EMISSIVE).rgb;
}

void add_layers(inout shading_point p, surface at, facing base) {
    uvec4 layers = material_of(at).layers;
    vec4 weights = read_map(at, MAP_LAYER_MASK) * vec4(notEqual(layers, uvec4(0)));
    float total = dot(weights, vec4(1));
    weights = total > 1e-6 ? weights / total : vec4(1, 0, 0, 0);
    vec3 color = vec3(0);
    [[dont_unroll]] for (int i = 0; i < 4; i++) {
        if (weights[i] == 0) continue;
        at.material = layers[i];
        at.material_flags = material_of(at).flags;
        color += weights[i] * material_color(at).rgb;
        add_material_values(p, at, base, weights[i]);
    }
    p.color *= color;
}

shading_point read_material(surface at, vec2 pixel, out float alpha) {
    vec4 color = at.color * material_color(at);
    vec3 position = transform_point(relative_from_object(view.camera, at.transform),
                                    at.corners * at.barycentrics);
    shading_point p = plain_point(position, -normalize(pixel_ray(pixel)), color.rgb);
    facing base = surface_facing(at, p.to_eye);
    if (uses(FEATURE_MATERIAL_LAYERS) && has_map(at, MAP_LAYER_MASK))
        add_layers(p, at, base);
    else
        add_material_values(p, at, base, 1);
    alpha = material_is(at, MATERIAL_SEE_THROUGH) ? min(color.a, 1) : 1;
    if (is_overridden(at)) {
        p.color = max(p.color * override_of(at).multiply + override_of(at).add, 0);
        alpha *= override_of(at).opacity;
    }
    p.normal = unit_or(p.normal, base.normal) * base.side;
    p.smooth_normal = p.clearcoat_normal = base.normal * base.side;
    read_extensions(p, at, base);
    // An unlit material has no emission of its own, but can be given some.
    if (material_is(at, MATERIAL_UNLIT) && !overrides(at, OVERRIDES_EMISSIVE)) p.emission = vec3(0);
    return p;
}

#endif
