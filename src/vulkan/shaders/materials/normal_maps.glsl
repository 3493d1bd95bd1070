// A surface's normal and tangent, and bending them by a normal map.
#ifndef MATERIALS_NORMAL_MAPS_GLSL
#define MATERIALS_NORMAL_MAPS_GLSL

#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/textures.glsl"
#include "materials/surface.glsl"
#include "scene/corners.glsl"
#include "scene/transform_math.glsl"

// The interpolated normal and tangent, in object space.
mat2x3 vertex_directions(surface at) {
    gpu_vertex vertices[3];
    [[unroll]] for (int i = 0; i < 3; i++) vertices[i] = at.mesh.vertices.at[at.vertices[i]];
    bool is_flat =
        vertices[0].normal == vertices[1].normal && vertices[0].normal == vertices[2].normal;
    [[dont_flatten]] if (!uses(FEATURES_OF_DEFORMING | FEATURE_SURFACE_SHADERS | FEATURE_MAPS |
                               FEATURE_ANISOTROPY | FEATURE_ON_CPU) &&
                         is_flat) return mat2x3(decode_direction(vertices[0].normal), vec3(0));
    mat2x3 sum = mat2x3(0);
    [[unroll]] for (int i = 0; i < 3; i++) {
        gpu_vertex vertex = vertices[i];
        sum += at.barycentrics[i] * deform_directions(at.how, at.vertices[i],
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
    mat2x3 steps = triangle_sides(at) * mat2(at.derivatives[0].yz, at.derivatives[1].yz);
    float turn = determinant(where.derivatives) < 0 ? -1 : 1;
    vec3 along_u = (steps[0] * where.derivatives[1].y - steps[1] * where.derivatives[0].y) * turn;
    vec3 along_v = (steps[1] * where.derivatives[0].x - steps[0] * where.derivatives[1].x) * turn;
    along_u /= max(max3(abs(along_u)), 1e-37);
    // A normal map's green points up the picture, against v.
    return vec4(along_u, dot(cross(base.local[0], along_u), along_v) > 0 ? -1 : 1);
}

facing surface_facing(surface at, vec3 to_eye) {
    mat3 shape = transform_shape(at.transform), cofactors = cofactors_of(shape);
    float mirror = dot(shape[0], cofactors[0]) < 0 ? -1 : 1;
    mat2x3 local = mat2x3(0);
    if (is_terrain(at.mesh))
        local[0] = terrain_normal(at.mesh, at.uvs[0] * at.barycentrics, at.uvs[0] * at.derivatives);
    else if ((at.mesh.flags & MESH_NORMALS) != 0)
        local = vertex_directions(at);
    if (has_vertex_shader(at.how) && !is_terrain(at.mesh))
        local[0] = at.shaded_normals * at.barycentrics;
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
    return unit_or(tangent_axes(at, where, base) * (read_normal(where) * vec3(scale, scale, 1)),
                   base.normal);
}

#endif
