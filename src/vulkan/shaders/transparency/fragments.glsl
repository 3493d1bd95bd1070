// What a primitive puts at one pixel. `spot` is that pixel, counted from the tile's corner.
#ifndef TRANSPARENCY_FRAGMENTS_GLSL
#define TRANSPARENCY_FRAGMENTS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/packing.glsl"
#include "common/textures.glsl"
#include "common/visibility_buffer.glsl"
#include "lighting/brdf.glsl"
#include "lighting/fog.glsl"
#include "lighting/lighting.glsl"
#include "lighting/shading.glsl"
#include "materials/effects.glsl"
#include "materials/sprites.glsl"
#include "materials/surface.glsl"
#include "scene/billboards.glsl"
#include "scene/shapes.glsl"
#include "scene/transforms.glsl"
#include "transparency/primitives.glsl"

// Zero, which is no depth, outside the near and far clips.
uint clipped_depth(float z, float pixels_nearer) {
    uint depth = depth_from_nearness(clip_nearness(
        view.camera, pixels_nearer > 0 ? pulled_nearer(view.camera, z, pixels_nearer) : z));
    return z >= view.camera.near_clip && depth >= view.camera.far_depth ? depth : 0;
}

// A pixel exactly on an edge belongs to one side only.
bool is_inside_edge(vec3 edge, vec2 spot, out float weight) {
    precise float value = edge.x * spot.x + edge.y * spot.y + edge.z;
    weight = value;
    return value > 0 || (value == 0 && (edge.x > 0 || (edge.x == 0 && edge.y > 0)));
}

uint triangle_depth(primitive p, vec2 spot) {
    vec3 weights;
    bvec3 inside = bvec3(is_inside_edge(p.a, spot, weights.x), is_inside_edge(p.b, spot, weights.y),
                         is_inside_edge(p.c, spot, weights.z));
    float z = p.d.x + dot(weights.yz, p.d.yz - p.d.x) / dot(weights, vec3(1));
    return all(inside) ? clipped_depth(z, 0) : 0;
}

// Returns how much of the pixel the line covers, and its z there.
float line_coverage(primitive p, vec2 spot, out float z) {
    vec2 along = p.b.xy - p.a.xy, from_start = spot - p.a.xy;
    float share = clamp(dot(from_start, along) / max(dot(along, along), 1e-12), 0, 1);
    z = view.camera.orthographic != 0 ? mix(p.a.z, p.b.z, share)
                                      : 1 / mix(1 / p.a.z, 1 / p.b.z, share);
    z = max(z, min(p.a.z, p.b.z));
    return clamp(line_reach(p.c.x) - length(from_start - along * share), 0, 1) * min(p.c.x, 1);
}

// Exposed light with straight alpha. `z` places the pixel along a line.
vec4 shade_mesh_primitive(primitive p, ivec2 pixel, float z, float coverage) {
    surface at = find_triangle(p.id, NOW);
    if (p.kind == PRIMITIVE_TRIANGLE) {
        find_barycentrics(corners_in_clip(view.camera, at), at, pixel);
    } else {
        // How far along, by the axis of clip space on which the ends differ most.
        mat3 ends = corners_in_clip(view.camera, at);
        vec3 point = vec3((pixel - vec2(view.size - 1) / 2) * clip_w(view.camera, z), z);
        vec3 metres = vec3(1 / view.camera.focal, 1), along = (ends[1] - ends[0]) * metres;
        float share =
            clamp(dot((point - ends[0]) * metres, along) / max(dot(along, along), 1e-30), 0, 1);
        at.barycentrics = vec3(1 - share, share, 0);
        at.derivatives = mat2x3(0);
    }
    read_attributes(at);
    if (material_is(at, MATERIAL_CUTOUT) && is_cut_out(at, pixel)) return vec4(0);
    reflection_request unused;
    vec4 color = shade_surface(at, pixel, false, unused);
    return vec4(color.rgb * frame.exposure, color.a * coverage);
}

// Returns the quad's coordinates at the pixel, and its z there.
vec3 quad_point(primitive p, vec2 spot) {
    vec2 uv = vec2(dot(p.a, vec3(spot, 1)), dot(p.b, vec3(spot, 1))) / dot(p.c, vec3(spot, 1));
    return vec3(uv, p.d.x + dot(uv, p.d.yz));
}

uint quad_depth(vec3 point) {
    return min(point.x, point.y) >= 0 && max(point.x, point.y) < 1 ? clipped_depth(point.z, 0) : 0;
}

// Lit as a ball would be, so that a tree has a sunny side and a shady one.
vec3 light_billboard(vec3 color, vec3 position, vec2 uv, float size, ivec2 pixel) {
    shading_point p = plain_point(position, -normalize(pixel_ray(pixel)), color);
    vec3 bulge = view.camera.right * (2 * uv.x - 1) + view.camera.down * (2 * uv.y - 1) * 0.6;
    reflection_request unused;
    p.normal = normalize(0.6 * p.to_eye + bulge + 0.6 * frame.world_up + 1e-4);
    p.is_blended = p.is_billboard = true, p.self_shadow_reach = size;
    return reflect_all(p, pixel, unused);
}

bool is_additive(primitive quad) {
    return (sprite_at(quad.extra & 0xFFFF).flags & SPRITE_ADDITIVE) != 0;
}

// With straight alpha.
vec4 quad_color(primitive p, vec3 point, vec2 spot, ivec2 pixel) {
    gpu_sprite sprite = sprite_at(p.extra & 0xFFFF);
    return sprite_color(sprite, unpack_halves(p.color), p.texture_size, p.extra >> 16, point.xy,
                        quad_derivatives(mat3(p.a, p.b, p.c), point.xy, spot), pixel);
}

// From that colour to exposed light.
vec3 light_quad(primitive p, vec3 color, vec3 point, ivec2 pixel, vec3 fog) {
    vec3 position = pixel_origin(pixel) + pixel_ray(pixel) * point.z;
    if (uses(FEATURE_LIT_SPRITES) && (sprite_at(p.extra & 0xFFFF).flags & SPRITE_LIT) != 0)
        color = light_billboard(color, position, point.xy, uintBitsToFloat(p.kind), pixel);
    return through_fog(color, position, pixel, fog) * frame.exposure;
}

// Returns its opacity, and the z of the side that is seen.
float bubble_coverage(primitive p, ivec2 pixel, out float z) {
    const float FILM = 0.04;
    vec2 centred = pixel - sample_jitter();
    vec3 ray = pixel_ray(centred), direction = normalize(ray), center = p.a - pixel_origin(centred);
    float radius = p.c.y, ahead = dot(center, direction), miss = length(center - direction * ahead);
    float half_chord = sqrt(max(radius - miss, 0) * (radius + miss)), z_per_metre = 1 / length(ray);
    z = (ahead - half_chord) * z_per_metre;
    if (z < view.camera.near_clip) z = (ahead + half_chord) * z_per_metre;
    float pixel_size =
        max(clip_w(view.camera, ahead * z_per_metre), 1e-30) / view.camera.pixels_per_meter;
    bool eye_inside = view.camera.orthographic == 0 && dot(center, center) < radius * radius;
    float pixels_inside = eye_inside ? 1e9 : (radius - miss) / pixel_size;
    float grazing = 1 - half_chord / max(radius, 1e-30);
    float outline = clamp(p.c.x + 0.5 - pixels_inside, 0, 1);
    return clamp(pixels_inside + 0.5, 0, 1) *
           max(outline, mix(FILM, 1, grazing * grazing * grazing));
}

// A debug shape's display colour, with straight alpha.
vec4 shade_shape_primitive(primitive p, vec2 spot, ivec2 pixel, out uint depth) {
    vec4 color = vec4(unpackUnorm2x16(p.color.x), unpackUnorm2x16(p.color.y));
    if (p.kind == PRIMITIVE_GLYPH) {
        depth = p.extra;
        vec2 texel = spot - p.a.xy;
        if (min(texel.x, texel.y) < 0 || any(greaterThanEqual(texel, p.b.xy))) return vec4(0);
        if (p.c.z == 0) return color;
        vec2 ink = texelFetch(images[nonuniformEXT(2 * uint(p.c.z))], ivec2(p.c.xy + texel), 0).ga;
        return color * vec2(ink.x / max(ink.y, 1e-6), ink.y).xxxy;
    }
    float z;
    color.a *= p.kind == PRIMITIVE_LINE ? line_coverage(p, spot, z) : bubble_coverage(p, pixel, z);
    // Nearer by its width, so that a surface that it lies on does not cut it.
    depth = clipped_depth(z, 2 * line_reach(p.c.x));
    if (depth != 0 && p.extra != 0) depth = depth_on_top(depth);
    return color;
}

#endif
