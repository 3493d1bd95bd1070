// From a point on a triangle to its material's values there.
#ifndef MATERIALS_MATERIAL_GLSL
#define MATERIALS_MATERIAL_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/textures.glsl"
#include "engineering/scalars.glsl"
#include "lighting/brdf.glsl"
#include "materials/extensions.glsl"
#include "materials/normal_maps.glsl"
#include "materials/surface.glsl"
#include "materials/user_shaders.glsl"
#include "scene/transform_math.glsl"

vec4 material_color(surface at) {
    return material_of(at).color * read_color_map(at);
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

// Or zero.
uint surface_shader(surface at) {
    return uses(FEATURE_SURFACE_SHADERS) && material_is(at, MATERIAL_HAS_SHADER)
               ? shader_with(material_of(at).shader, SHADER_SURFACE | SHADER_LIGHT)
               : 0;
}

mat2x3 position_steps(surface at) {
    return mat3(at.transform.axis_x, at.transform.axis_y, at.transform.axis_z) *
           (at.corners * at.derivatives);
}

void apply_surface_shader(uint shader, inout shading_point p, surface at, facing base,
                          ivec2 pixel) {
    mat3x2 uvs =
        overrides(at, OVERRIDES_UV) ? transform_uvs(override_of(at).uv, at.uvs[0]) : at.uvs[0];
    lookup where = lookup(0, 0, uvs * at.barycentrics, uvs * at.derivatives);
    mat3 axes = tangent_axes(at, where, base);
    bool sees_behind = !uses(FEATURE_SHADOW_PASS) && material_is(at, MATERIAL_BLENDED);
    start_hook(shader, at.overrides, at.object, pixel, NOW);
    run_surface_shader(
        shader, p,
        surface_context(
            at.corners * at.barycentrics, at.transform.origin_high + at.transform.origin_low,
            vec4(where.uv, at.uvs[1] * at.barycentrics), at.color, at.customs * at.barycentrics,
            vec4(axes[0], dot(cross(axes[2], axes[0]), axes[1]) < 0 ? -1 : 1), where.derivatives,
            at.uvs[1] * at.derivatives, position_steps(at), at.corners * at.derivatives,
            sees_behind ? depth_behind(pixel, dot(p.position, view.camera.forward)) : 0,
            base.side > 0));
}

shading_point start_point(surface at, vec2 pixel, vec4 color) {
    shading_point p = plain_point(surface_position(at), -normalize(pixel_ray(pixel)), color.rgb);
    p.alpha = color.a;
    return p;
}

// For finding holes, where the shader gets no other map.
float shaded_alpha(uint shader, surface at, ivec2 pixel, float alpha) {
    shading_point p = start_point(at, pixel, vec4((at.color * material_color(at)).rgb, alpha));
    if (uses(FEATURE_SHADOW_PASS)) p.to_eye = unit_or(-p.position, -view.camera.forward);
    facing base = surface_facing(at, p.to_eye);
    p.normal = p.smooth_normal = base.normal * base.side;
    p.roughness = material_of(at).roughness, p.metallic = material_of(at).metallic, p.occlusion = 1;
    apply_surface_shader(shader, p, at, base, pixel);
    return p.alpha;
}

shading_point read_material(surface at, ivec2 pixel) {
    shading_point p = start_point(at, pixel, at.color * material_color(at));
    facing base = surface_facing(at, p.to_eye);
    if (uses(FEATURE_MATERIAL_LAYERS) && has_map(at, MAP_LAYER_MASK))
        add_layers(p, at, base);
    else
        add_material_values(p, at, base, 1);
    p.normal = unit_or(p.normal, base.normal) * base.side;
    p.smooth_normal = p.clearcoat_normal = base.normal * base.side;
    // An unlit material has no emission of its own, but can be given some.
    if (material_is(at, MATERIAL_UNLIT) && !overrides(at, OVERRIDES_EMISSIVE)) p.emission = vec3(0);
    if (uses(FEATURE_SCALARS) && has_scalar(at)) {
        const float LEAST_ROUGHNESS = 0.7; // or reflections would hide the colours
        p.color = scalar_color(at);
        p.metallic = 0, p.roughness = max(p.roughness, LEAST_ROUGHNESS);
    }
    if (uses(FEATURE_TRANSMISSION)) {
        p.transmission = material_of(at).transmission * read_map(at, MAP_TRANSMISSION).r;
        p.thickness = material_of(at).thickness * read_map(at, MAP_THICKNESS).g *
                      largest_stretch(at.transform);
    }
    uint shader = surface_shader(at);
    if (shader != 0) apply_surface_shader(shader, p, at, base, pixel);
    if (!uses(FEATURE_TRANSMISSION) || !material_is(at, MATERIAL_TRANSMITS)) p.transmission = 0;
    p.alpha = material_is(at, MATERIAL_SEE_THROUGH) ? min(p.alpha, 1) : 1;
    p.color = overridden_color(at, p.color);
    if (is_overridden(at)) p.alpha *= override_of(at).opacity;
    read_extensions(p, at, base);
    return p;
}

#endif
