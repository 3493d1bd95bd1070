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
#include "transparency/composite.glsl"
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
    float share = nearest_share(p.a, p.b, spot);
    z = z_along(p.a, p.b, share);
    return segment_coverage(p.a, p.b, p.c.x, spot, share);
}

// `z` places the pixel along a line. It has no alpha where it is cut away.
shading_point mesh_point(primitive p, ivec2 pixel, float z, out surface at) {
    at = find_triangle(p.id, NOW);
    if (p.kind == PRIMITIVE_TRIANGLE) {
        find_barycentrics(corners_in_clip(view.camera, at), at, pixel);
    } else {
        find_stroke_weights(at, pixel, z);
    }
    read_attributes(at);
    bool is_cut = is_cuttable(frame.objects.at[at.object]) &&
                  is_cut_away(planes_passed(view.camera, surface_position(at))),
         is_hole =
             uses(FEATURE_CUTOUTS) && material_is(at, MATERIAL_CUTOUT) && is_cut_out(at, pixel);
    shading_point point = point_to_light(at, pixel, false);
    if (is_cut || is_hole) point.alpha = 0;
    return point;
}

// Returns the quad's coordinates at the pixel, and its z there.
vec3 quad_point(primitive p, vec2 spot) {
    vec2 uv = vec2(dot(p.a, vec3(spot, 1)), dot(p.b, vec3(spot, 1))) / dot(p.c, vec3(spot, 1));
    return vec3(uv, p.d.x + dot(uv, p.d.yz));
}

uint quad_depth(vec3 point) {
    return min(point.x, point.y) >= 0 && max(point.x, point.y) < 1 ? clipped_depth(point.z, 0) : 0;
}

#define sprite_of(quad) sprite_at(quad.extra & 0xFFFF)

bool is_additive(primitive quad) {
    return (sprite_of(quad).flags & SPRITE_ADDITIVE) != 0;
}

// Shaped as a ball would be, so that a tree has a sunny side and a shady one.
shading_point billboard_point(vec4 color, vec3 point, float size, ivec2 pixel) {
    shading_point p = plain_point(pixel_origin(pixel) + pixel_ray(pixel) * point.z,
                                  -normalize(pixel_ray(pixel)), color.rgb);
    vec3 bulge = view.camera.right * (2 * point.x - 1) + view.camera.down * (2 * point.y - 1) * 0.6;
    p.normal = p.smooth_normal = normalize(0.6 * p.to_eye + bulge + 0.6 * frame.world_up + 1e-4);
    p.alpha = color.a, p.roughness = p.occlusion = 1;
    p.is_blended = p.is_billboard = true, p.self_shadow_reach = size;
    return p;
}

void apply_sprite_shader(uint shader, inout shading_point p, primitive quad, vec3 point,
                         mat2 uv_steps, ivec2 pixel) {
    uint index = quad.id - ITEM_BILLBOARD;
    vec3 origin;
    float age = 0;
    if (is_particle(index)) {
        origin = place_particle(view.camera, index, NOW).position;
        age = unpackUnorm2x16(particle_at(index).frame_and_age).y;
    } else {
        origin = place_billboard(view.camera, index, NOW).position;
    }
    mat2x3 steps =
        mat2x3(across_view(vec2(1, 0)), across_view(vec2(0, 1))) * clip_w(view.camera, point.z);
    start_hook(shader, 0, quad.id, pixel, NOW);
    run_surface_shader(shader, p,
                       surface_context(p.position - origin, world_position(view.camera, origin),
                                       point.xyxy, unpack_halves(quad.color), vec4(age, 0, 0, 0),
                                       vec4(view.camera.right, 1), uv_steps, uv_steps, steps, steps,
                                       depth_behind(pixel, point.z), true));
}

mat2 uv_steps_of(primitive quad, vec2 uv, vec2 spot) {
    return quad_derivatives(mat3(quad.a, quad.b, quad.c), uv, spot);
}

shading_point sprite_point(primitive quad, vec3 point, vec2 spot, ivec2 pixel) {
    gpu_sprite sprite = sprite_of(quad);
    vec4 color = unpack_halves(quad.color);
    [[dont_flatten]] if (quad.level != NO_LEVEL) {
        color *= read_uniform_level(sprite, point.xy, quad.level);
    }
    else {
        color = sprite_color(sprite, color, quad.texture_size, quad.extra >> 16, point.xy,
                             uv_steps_of(quad, point.xy, spot), pixel);
    }
    float size = uintBitsToFloat(quad.kind);
    shading_point p = billboard_point(color, point, size, pixel);
    p.is_lit = uses(FEATURE_LIT_SPRITES) && (sprite.flags & SPRITE_LIT) != 0;
    if (uses(FEATURE_SPRITE_SHADERS) && uses(FEATURE_SURFACE_SHADERS) &&
        shader_with(sprite.shader, SHADER_SURFACE | SHADER_LIGHT) != 0) {
        apply_sprite_shader(sprite.shader, p, quad, point, uv_steps_of(quad, point.xy, spot),
                            pixel);
        if ((sprite.flags & SPRITE_CUTOUT) != 0) p.alpha = step(sprite.alpha_cutoff, p.alpha);
    }
    float softness = sprite.soft_distance == 0 && is_particle(quad.id - ITEM_BILLBOARD)
                         ? size / 2
                         : sprite.soft_distance;
    if (uses(FEATURE_SPRITE_FADES | FEATURE_PARTICLES) && softness > 0)
        p.alpha *= min(depth_behind(pixel, point.z) / softness, 1);
    return p;
}

// With straight alpha. `fog` is the fog's own light.
vec4 sprite_radiance(primitive quad, shading_point p, reflected_light light, ivec2 pixel,
                     vec3 fog) {
    vec3 radiance = light.of_sources + light.of_surroundings + p.emission;
    if (uses(FEATURE_FOG) &&
        (!uses(FEATURE_SPRITE_FADES) || (sprite_of(quad).flags & SPRITE_NO_FOG) == 0))
        radiance = through_fog(radiance, p.position, pixel, is_additive(quad) ? vec3(0) : fog);
    return vec4(radiance, p.alpha);
}

// Where a mesh's primitive or a quad meets a pixel.
struct fragment {
    uint depth; // zero if it misses
    vec3 point; // see quad_point. A line has only the z
    float coverage;
};

fragment find_fragment(primitive p, vec2 spot) {
    fragment found = fragment(0, vec3(0), 1);
    if (is_quad(p.id)) {
        found.point = quad_point(p, spot), found.depth = quad_depth(found.point);
    } else if (p.kind == PRIMITIVE_TRIANGLE) {
        found.depth = triangle_depth(p, spot);
    } else {
        found.coverage = line_coverage(p, spot, found.point.z);
        if (found.coverage > 0) found.depth = clipped_depth(found.point.z, max(p.c.x, 1));
    }
    return found;
}

// Exposed light with straight alpha. Meshes and quads share one call of the lighting, since each
// would be compiled apart.
vec4 shade_fragment(primitive p, fragment found, vec2 spot, ivec2 pixel, vec3 fog) {
    surface at = undefined_surface();
    shading_point point = plain_point(vec3(0), vec3(0), vec3(0));
    if (is_quad(p.id))
        point = sprite_point(p, found.point, spot, pixel);
    else if (uses(FEATURE_BLENDED_MESHES))
        point = mesh_point(p, pixel, found.point.z, at);
    vec4 color = vec4(0);
    if (point.alpha >= NEGLIGIBLE) {
        reflected_light light = reflect_all(point, pixel);
        if (is_quad(p.id))
            color = sprite_radiance(p, point, light, pixel, fog);
        else if (uses(FEATURE_BLENDED_MESHES))
            color = surface_radiance(at, point, light, pixel);
    }
    return vec4(color.rgb * frame.exposure, color.a * found.coverage);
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
