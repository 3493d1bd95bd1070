// Laying decals over a point of a surface: see interface/decals.h.
#ifndef MATERIALS_DECALS_GLSL
#define MATERIALS_DECALS_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/textures.glsl"
#include "lighting/brdf.glsl"
#include "materials/material.glsl"

uint first_decal_word(ivec2 cell) {
    return (cell.y * divide_up(view.size.x, DECAL_CELL_SIZE) + cell.x) * frame.decals.cell_words;
}

// `within` is the point in the decal's cube.
void apply_decal(inout shading_point p, gpu_view_decal placed, vec3 within, mat2x3 steps) {
    const vec2 UV_SCALE = vec2(0.5, -0.5);
    gpu_decal decal = frame.decals.records.at[placed.index];
    mat3 gradients = mat3(placed.rows[0].xyz, placed.rows[1].xyz, placed.rows[2].xyz),
         axes = without_size(gradients);
    lookup where =
        lookup(decal.image, frame.decals.filtering, within.xy * UV_SCALE + 0.5,
               mat2((steps[0] * gradients).xy * UV_SCALE, (steps[1] * gradients).xy * UV_SCALE));
    vec4 color = decal.color;
    if (decal.image != 0) color *= with_straight_alpha(where.image, read_lookup(where));
    float share = color.a * placed.opacity * (1 - smoothstep(0.8, 1, abs(within.z))) *
                  smoothstep(0.1, 0.4, dot(p.smooth_normal, normalize(axes[2])));
    if (decal.keeps_color == 0) p.color = mix(p.color, color.rgb, share), p.emission *= 1 - share;
    p.emission += decal.emissive * color.rgb * share;
    if (decal.roughness > 0) {
        p.roughness = mix(p.roughness, decal.roughness, share);
        p.metallic = mix(p.metallic, decal.metallic, share);
    }
    if (decal.normal_image == 0) return;
    where.image = decal.normal_image;
    vec3 right = unit_or(axes[0] - p.smooth_normal * dot(axes[0], p.smooth_normal), vec3(0)),
         bent = mat3(right, cross(p.smooth_normal, right), p.smooth_normal) * read_normal(where);
    p.normal = unit_or(mix(p.normal, unit_or(bent, p.normal), share), p.normal);
}

void apply_decals(inout shading_point p, surface at, ivec2 pixel) {
    uint first = first_decal_word(pixel / int(DECAL_CELL_SIZE)),
         layers = frame.objects.at[at.object].layers;
    for (uint group = 0; group < frame.decals.summary_words; group++) {
        for (uint words = view.decal_masks.at[first + group]; words != 0; words &= words - 1) {
            uint word = 32 * group + findLSB(words);
            for (uint bits = view.decal_masks.at[first + frame.decals.summary_words + word];
                 bits != 0; bits &= bits - 1) {
                gpu_view_decal placed = view.decals.at[32 * word + findLSB(bits)];
                vec3 within =
                    vec4(p.position, 1) * mat3x4(placed.rows[0], placed.rows[1], placed.rows[2]);
                if (max3(abs(within)) < 1 && (placed.layers & layers) != 0)
                    apply_decal(p, placed, within, position_steps(at));
            }
        }
    }
}

#endif
