// glTF's BRDF: appendix B of its specification, and its KHR_materials_ extensions.
#ifndef LIGHTING_BRDF_GLSL
#define LIGHTING_BRDF_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/memory.glsl"

struct shading_point {
    vec3 position; // relative
    vec3 normal, to_eye;
    vec3 smooth_normal; // before any map
    vec3 color, emission;
    float alpha, metallic, roughness, occlusion;
    uint light_shader; // or zero
    uint light_sample; // of indirect light; all ones under the open sky
    bool is_lit, is_blended, catches_shadow;
    bool is_billboard;       // a billboard rather than a surface
    float self_shadow_reach; // how far toward a light its own shadow may lie

    vec3 f0; // the reflectance of a non-metal
    float specular;
    float clearcoat, clearcoat_roughness;
    vec3 clearcoat_normal;
    vec3 sheen;
    float sheen_roughness;
    float transmission, thickness; // the second in metres
    float iridescence;
    vec3 film_on_metal, film_on_other;
    float anisotropy;
    vec3 anisotropy_tangent; // the way that highlights stretch
};

shading_point plain_point(vec3 position, vec3 to_eye, vec3 color) {
    const vec3 NONE = vec3(0);
    return shading_point(position, NONE, to_eye, NONE, color, NONE, 1, 0, 0, 0, 0, ~0u, false,
                         false, false, false, 0, vec3(0.04), 1, 0, 0, NONE, NONE, 0, 0, 0, 0, NONE,
                         NONE, 0, NONE);
}

float fifth_power(float x) {
    return x * x * x * x * x;
}

vec3 F_Schlick(vec3 f0, float cosine) {
    return mix(f0, vec3(1), fifth_power(clamp(1 - cosine, 0, 1)));
}

float facing_eye(shading_point p, vec3 normal) {
    return clamp(abs(dot(normal, p.to_eye)), 1e-4, 1);
}

// The floor keeps a mirror's highlight finite.
float ggx_alpha(float roughness) {
    return max(roughness, 0.045) * max(roughness, 0.045);
}

// The GGX distribution (Walter and others, 2007) times the height-correlated Smith visibility
// (Heitz, 2014).
float DV_GGX(vec3 normal, float roughness, float n_v, vec3 to_light, vec3 halfway) {
    float a2 = ggx_alpha(roughness) * ggx_alpha(roughness), n_l = max(dot(normal, to_light), 0),
          n_h = dot(normal, halfway);
    vec3 off_axis = cross(normal, halfway); // 1 - n_h^2 without the cancellation
    float spread = dot(off_axis, off_axis) + n_h * n_h * a2;
    return a2 / (PI * spread * spread) * 0.5 /
           (n_l * sqrt(a2 + (1 - a2) * n_v * n_v) + n_v * sqrt(a2 + (1 - a2) * n_l * n_l));
}

float DV_GGX_anisotropic(shading_point p, vec3 to_light, vec3 halfway) {
    vec3 alphas = vec3(mix(ggx_alpha(p.roughness), 1, p.anisotropy * p.anisotropy),
                       ggx_alpha(p.roughness), 1);
    mat3 axes = mat3(p.anisotropy_tangent, cross(p.normal, p.anisotropy_tangent), p.normal);
    vec3 l = to_light * axes, v = vec3((p.to_eye * axes).xy, facing_eye(p, p.normal)),
         h = halfway * axes / alphas;
    return 0.5 / (PI * alphas.x * alphas.y * dot(h, h) * dot(h, h) *
                  (l.z * length(v * alphas) + v.z * length(l * alphas)));
}

// Estevez and Kulla, Production Friendly Microfacet Sheen BRDF, 2017.
float DV_Charlie(shading_point p, float n_l, float n_v, float n_h) {
    float sharpness = 1 / max(p.sheen_roughness * p.sheen_roughness, LEAST_SHEEN_ALPHA);
    return (2 + sharpness) * pow(max(1 - n_h * n_h, 1e-8), sharpness / 2) /
           (8 * PI * (n_l + n_v - n_l * n_v));
}

// See store/dfg.c.
vec3 dfg_terms(float n_v, float roughness) {
    return read_bilinear(uint64_t(frame.sky_light.dfg), DFG_SIZE, vec2(sqrt(n_v), roughness)).xyz;
}

// With the light that bounces among microfacets put back (Fdez-Aguera, 2019), so white stays white.
vec3 specular_albedo(vec3 f0, float weight, vec2 dfg) {
    vec3 once = weight * (f0 * dfg.x + dfg.y), mean = weight * (f0 + (1 - f0) * (1.0 / 21));
    return once / (1 - mean * max(1 - dfg.x - dfg.y, 0));
}

// The colour of the interference at a path difference: four Gaussian bands stand for the eye's
// response (Belcour and Barla, 2017).
vec3 interference(float nanometres) {
    const vec4 WAVELENGTHS = vec4(594.9, 557.0, 452.8, 446.4),
               WIDTHS = vec4(4.1335, 6.0608, 5.1092, 4.2281) * 1e-4;
    const mat3 SRGB_FROM_XYZ =
        mat3(3.2405, -0.9693, 0.0556, -1.5371, 1.8760, -0.2040, -0.4985, 0.0416, 1.0572);
    vec4 blurring = nanometres * WIDTHS,
         bands = cos(2 * PI * nanometres / WAVELENGTHS) * exp(-blurring * blurring);
    return SRGB_FROM_XYZ * vec3(mix(bands.x, bands.w, 0.1539), bands.yz);
}

// What a thin film over a base reflects, by Airy's sum.
vec3 film_reflectance(vec3 base, float ior, float nanometres, float cosine) {
    ior = mix(1, ior, smoothstep(0, 0.03, nanometres));
    float squared_inside = 1 - (1 - cosine * cosine) / (ior * ior);
    if (squared_inside < 0) return vec3(1);
    float inside = sqrt(squared_inside), path = 2 * ior * nanometres * inside;
    vec3 root = sqrt(clamp(base, 0, 0.9999)), base_ior = (1 + root) / (1 - root),
         contrast = (base_ior - ior) / (base_ior + ior);
    vec3 top = F_Schlick(vec3((ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1))), cosine),
         bottom = F_Schlick(contrast * contrast, inside);
    vec3 both = clamp(top * bottom, 1e-5, 0.9999),
         rest = (1 - top) * (1 - top) * bottom / (1 - both);
    vec3 flips =
        sign(contrast) * (ior < 1 ? 1 : -1); // a wave turns over where it meets something denser
    vec3 sum = top + rest, strength = rest - (1 - top);
    [[unroll]] for (int order = 1; order <= 2; order++) {
        strength *= sqrt(both) * flips;
        sum += 2 * strength * interference(order * path);
    }
    return clamp(sum, 0, 1);
}

// The shares of the light that the specular lobe takes, on metal and elsewhere, become its colour.
// Returns that, and the share that is left for the diffuse or for transmission in `w`.
vec4 weigh_lobes(shading_point p, vec3 on_metal, vec3 on_other) {
    if (uses(FEATURE_IRIDESCENCE)) {
        on_metal = mix(on_metal, p.film_on_metal, p.iridescence);
        on_other = mix(on_other, p.film_on_other, p.iridescence);
    }
    return vec4(mix(on_other, on_metal, p.metallic), (1 - p.metallic) * (1 - max3(on_other)));
}

float under_sheen(shading_point p) {
    return uses(FEATURE_SHEEN)
               ? 1 - max3(p.sheen) * min(dfg_terms(facing_eye(p, p.normal), p.sheen_roughness).z, 1)
               : 1;
}

float clearcoat_share(shading_point p) {
    return uses(FEATURE_CLEARCOAT)
               ? p.clearcoat * F_Schlick(vec3(0.04), facing_eye(p, p.clearcoat_normal)).x
               : 0;
}

// Radiance toward the eye for a unit of light that arrives from `to_light`. `highlights` scales
// those of the base and of the clearcoat.
vec3 reflect_light(shading_point p, vec3 to_light, vec2 highlights) {
    float n_l = dot(p.normal, to_light), n_v = facing_eye(p, p.normal);
    // Foliage and smoke are matte, and let some light through to their far side.
    if (p.is_billboard) return p.color * (mix(0.15, 1, smoothstep(-0.6, 1.2, n_l)) / PI);
    if (n_l <= 0) return vec3(0);
    vec3 halfway = unit_or(to_light + p.to_eye, p.normal);
    float v_h = dot(p.to_eye, halfway);
    vec4 lobes = weigh_lobes(p, F_Schlick(p.color, v_h), p.specular * F_Schlick(p.f0, v_h));
    float highlight = uses(FEATURE_ANISOTROPY) && p.anisotropy > 0
                          ? DV_GGX_anisotropic(p, to_light, halfway)
                          : DV_GGX(p.normal, p.roughness, n_v, to_light, halfway);
    vec3 light = lobes.rgb * (highlight * highlights.x) +
                 p.color * (lobes.w * (1 - p.transmission) * (1 / PI));
    if (uses(FEATURE_SHEEN))
        light = light * under_sheen(p) + p.sheen * DV_Charlie(p, n_l, n_v, dot(p.normal, halfway));
    if (!uses(FEATURE_CLEARCOAT)) return light * n_l;
    vec3 coat = p.clearcoat_normal;
    float gloss = DV_GGX(coat, p.clearcoat_roughness, facing_eye(p, coat), to_light, halfway) *
                  max(dot(coat, to_light), 0);
    return mix(light * n_l, vec3(gloss * highlights.y), clearcoat_share(p));
}

#endif
