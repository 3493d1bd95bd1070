// The light that leaves a mesh's surface toward the eye.

#include "visibility.glsl"
#include "surface.glsl"
#include "lighting.glsl"
#include "ambient.glsl"
#include "blur.glsl"
#include "inspect.glsl"

// The interpolated normal and tangent, in object space.
mat2x3 vertex_directions(surface at) {
    mat2x3 sum = mat2x3(0);
    [[unroll]] for (int i = 0; i < 3; i++) {
        gpu_vertex vertex = at.mesh.vertices.at[at.vertices[i]];
        sum += at.weights[i] * deform_directions(at.how, at.vertices[i],
                                                 mat2x3(decode_direction(vertex.normal),
                                                        decode_direction(vertex.tangent)));
    }
    return sum;
}

// The surface's normal before any map, and what a normal map needs to bend it.
struct facing {
    mat2x3 local; // normal and tangent
    vec3 normal;
    mat3 shape;
    float mirror;
    float side; // -1 on the back of a double-sided surface
};

// The tangent and the sign of the bitangent, in object space: given, or else along the map's u.
vec4 surface_tangent(surface at, lookup where, facing base) {
    if ((at.mesh.flags & MESH_TANGENTS) != 0)
        return vec4(base.local[1], (at.mesh.vertices.at[at.vertices[0]].tangent & 1) != 0 ? -1 : 1);
    mat2x3 moves = triangle_sides(at) * mat2(at.spreads[0].yz, at.spreads[1].yz);
    float turn = determinant(where.spreads) < 0 ? -1 : 1;
    vec3 along_u = (moves[0] * where.spreads[1].y - moves[1] * where.spreads[0].y) * turn;
    vec3 along_v = (moves[1] * where.spreads[0].x - moves[0] * where.spreads[1].x) * turn;
    along_u /= max(max3(abs(along_u)), 1e-37);
    // A normal map's green points up the picture, against v.
    return vec4(along_u, dot(cross(base.local[0], along_u), along_v) > 0 ? -1 : 1);
}

facing surface_facing(surface at, vec3 to_eye) {
    mat3 shape = placement_shape(at.placement), cofactors = cofactors_of(shape);
    float mirror = dot(shape[0], cofactors[0]) < 0 ? -1 : 1;
    mat2x3 local = mat2x3(0);
    if (is_terrain(at.mesh))
        local[0] = terrain_normal(at.mesh, at.uvs[0] * at.weights, at.uvs[0] * at.spreads);
    else if ((at.mesh.flags & MESH_NORMALS) != 0)
        local = vertex_directions(at);
    facing base = facing(local, unit_or(cofactors * local[0] * mirror, vec3(0)), shape, mirror, 1);
    if (base.normal == vec3(0) || material_is(at, MATERIAL_DOUBLE_SIDED)) {
        mat2x3 sides = triangle_sides(at);
        vec3 flat_normal = cross(sides[0], sides[1]),
             face = unit_or(cofactors * flat_normal * mirror, to_eye);
        if (base.normal == vec3(0)) base.local[0] = flat_normal, base.normal = face;
        if (material_is(at, MATERIAL_DOUBLE_SIDED) && dot(face, to_eye) < 0) base.side = -1;
    }
    return base;
}

// Tangent, bitangent and normal, in the world.
mat3 tangent_axes(surface at, lookup where, facing base) {
    vec4 given = surface_tangent(at, where, base);
    vec3 tangent = base.shape * given.xyz;
    tangent = unit_or(tangent - base.normal * dot(base.normal, tangent), vec3(0));
    return mat3(tangent, cross(base.normal, tangent) * given.w * base.mirror, base.normal);
}

vec3 mapped_normal(surface at, facing base, uint map, float scale) {
    if (!has_map(at, map)) return base.normal;
    lookup where = find_lookup(at, map);
    return unit_or(tangent_axes(at, where, base) *
                       ((read_lookup(where).xyz * 2 - 1) * vec3(scale, scale, 1)),
                   base.normal);
}

vec4 material_color(surface at) {
    vec4 texel = read_map(at, MAP_COLOR);
    bool uses_alpha = material_is(at, MATERIAL_USES_ALPHA);
    return material_of(at).color * (uses_alpha ? without_premultiply(texel) : vec4(texel.rgb, 1));
}

#define FACTOR(at, name, field) (overrides(at, field) ? override_of(at).name : material_of(at).name)

// Adds `weight` of everything but colour.
void add_finish(inout shading_point p, surface at, facing base, float weight) {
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
        add_finish(p, at, base, weights[i]);
    }
    p.color *= color;
}

#include "extensions.glsl"

shading_point read_material(surface at, vec2 pixel, out float alpha) {
    vec4 color = at.color * material_color(at);
    vec3 position =
        transform_point(relative_from_object(frame.lens, at.placement), at.corners * at.weights);
    shading_point p = plain_point(position, -normalize(pixel_ray(pixel)), color.rgb);
    facing base = surface_facing(at, p.to_eye);
    if (uses(FEATURE_MATERIAL_LAYERS) && has_map(at, MAP_LAYER_MASK))
        add_layers(p, at, base);
    else
        add_finish(p, at, base, 1);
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

// What hides the sky is taken to be as pale as the point and half lit, so it gives some light back.
// A polished metal reflects one direction, which the hidden share says little about.
float with_bounces(shading_point p, float visibility) {
    float hidden = (1 - visibility) * mix(1, p.roughness * p.roughness, p.metallic);
    return (1 - hidden) / (1 - 0.5 * min(max3(p.color), 1) * hidden);
}

// Radiance at the eye, with straight alpha. As in glTF, lines and points without normals are unlit.
vec4 shade_surface(surface at, ivec2 pixel, bool opaque) {
    float alpha;
    shading_point p = read_material(at, pixel, alpha);
    if (uses(FEATURE_INSPECTION))
        return vec4(decode_srgb(inspect_surface(at, p.position, p.normal, p.to_eye, pixel)), alpha);
    if (uses(FEATURE_SHADOW_CATCHERS) && material_is(at, MATERIAL_CATCHES_SHADOW))
        return vec4(0, 0, 0, alpha * caught_shadow(p, pixel));

    bool faceless = at.mesh.topology != TOPOLOGY_TRIANGLES && (at.mesh.flags & MESH_NORMALS) == 0;
    vec3 radiance = p.color, unshadowed;
    if (!faceless && !material_is(at, MATERIAL_UNLIT)) {
        if (opaque && frame_has(FRAME_AMBIENT_OCCLUSION))
            p.occlusion =
                min(p.occlusion,
                    with_bounces(p, smoothed_ambient(pixel, dot(p.position, frame.lens.forward))));
        radiance = reflect_all(p, pixel, unshadowed);
    }
    radiance += p.emission + effect_light(at, p.normal, p.to_eye);
    if (uses(FEATURE_TRANSMISSION) && material_is(at, MATERIAL_TRANSMITS))
        alpha *= transmit(p, at, pixel, radiance);
    return vec4(through_fog(radiance, p.position, pixel, fog_at_pixel(pixel)), alpha);
}
