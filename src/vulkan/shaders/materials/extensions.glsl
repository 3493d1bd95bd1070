// Reading the parameters of glTF's material extensions.
#ifndef MATERIALS_EXTENSIONS_GLSL
#define MATERIALS_EXTENSIONS_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "lighting/brdf.glsl"
#include "materials/normal_maps.glsl"
#include "materials/surface.glsl"

void read_specular(inout shading_point p, surface at) {
    vec4 tint = vec4(material_of(at).specular_color, 1) * read_map(at, MAP_SPECULAR_COLOR);
    if (material_is(at, MATERIAL_GLOSSINESS)) {
        p.f0 = min(tint.rgb, 1);
        p.roughness = 1 - (1 - p.roughness) * tint.a;
        return;
    }
    float contrast = (material_of(at).ior - 1) / (material_of(at).ior + 1);
    p.f0 = min(contrast * contrast * tint.rgb, 1);
    p.specular = material_of(at).specular * read_map(at, MAP_SPECULAR).a;
}

void read_iridescence(inout shading_point p, surface at) {
    vec2 range = vec2(material_of(at).thinnest_film, material_of(at).thickest_film);
    float thickness = mix(range.x, range.y, read_map(at, MAP_IRIDESCENCE_THICKNESS).g),
          n_v = facing_eye(p, p.normal);
    p.iridescence =
        thickness > 0 ? material_of(at).iridescence * read_map(at, MAP_IRIDESCENCE).r : 0;
    p.film_on_metal = film_reflectance(p.color, material_of(at).iridescence_ior, thickness, n_v);
    p.film_on_other = film_reflectance(p.f0, material_of(at).iridescence_ior, thickness, n_v);
}

void read_anisotropy(inout shading_point p, surface at, facing base) {
    vec3 texel = has_map(at, MAP_ANISOTROPY) ? read_map(at, MAP_ANISOTROPY).rgb : vec3(1, 0.5, 1);
    vec2 turn = material_of(at).anisotropy_direction,
         direction = mat2(turn, -turn.y, turn.x) * (texel.xy * 2 - 1);
    vec3 anisotropy_tangent =
        tangent_axes(at, find_lookup(at, MAP_ANISOTROPY), base) * vec3(direction, 0);
    p.anisotropy_tangent =
        unit_or(anisotropy_tangent - p.normal * dot(p.normal, anisotropy_tangent),
                axes_around(p.normal)[0]);
    p.anisotropy = material_of(at).anisotropy * texel.z;
}

void read_extensions(inout shading_point p, surface at, facing base) {
    if (uses(FEATURE_SPECULAR)) read_specular(p, at);
    if (uses(FEATURE_CLEARCOAT) && material_of(at).clearcoat > 0) {
        p.clearcoat = material_of(at).clearcoat * read_map(at, MAP_CLEARCOAT).r;
        p.clearcoat_roughness =
            material_of(at).clearcoat_roughness * read_map(at, MAP_CLEARCOAT_ROUGHNESS).g;
        p.clearcoat_normal =
            mapped_normal(at, base, MAP_CLEARCOAT_NORMAL, material_of(at).clearcoat_normal_scale) *
            base.side;
        p.emission *= 1 - clearcoat_share(p);
    }
    if (uses(FEATURE_SHEEN)) {
        p.sheen = material_of(at).sheen_color * read_map(at, MAP_SHEEN_COLOR).rgb;
        p.sheen_roughness = material_of(at).sheen_roughness * read_map(at, MAP_SHEEN_ROUGHNESS).a;
    }
    if (uses(FEATURE_IRIDESCENCE) && material_of(at).iridescence > 0) read_iridescence(p, at);
    if (uses(FEATURE_ANISOTROPY) && material_of(at).anisotropy > 0) read_anisotropy(p, at, base);
}

#endif
