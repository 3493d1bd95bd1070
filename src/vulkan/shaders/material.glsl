// The light that leaves a mesh's surface toward the eye.

// Both sides of the triangle from its first corner, scaled to a size that products can hold.
mat2x3 triangle_sides(surface at) {
    vec3 first = at.corners[1] - at.corners[0], second = at.corners[2] - at.corners[0];
    return mat2x3(first, second) * (1 / max(max3(max(abs(first), abs(second))), 1e-37));
}

// The tangent and the sign of the bitangent, in object space: given, or else along the map's u.
vec4 surface_tangent(surface at, lookup where, vec3 normal) {
    if ((at.mesh.flags & MESH_TANGENTS) != 0) {
        vec3 tangent = vec3(0);
        [[unroll]] for (int i = 0; i < 3; i++)
            tangent += at.weights[i] * decode_direction(at.mesh.vertices.at[at.vertices[i]].tangent);
        return vec4(tangent, (at.mesh.vertices.at[at.vertices[0]].tangent & 1) != 0 ? -1 : 1);
    }
    mat2x3 moves = triangle_sides(at) * mat2(at.spreads[0].yz, at.spreads[1].yz);
    float turn = determinant(where.spreads) < 0 ? -1 : 1;
    vec3 along_u = (moves[0] * where.spreads[1].y - moves[1] * where.spreads[0].y) * turn;
    vec3 along_v = (moves[1] * where.spreads[0].x - moves[0] * where.spreads[1].x) * turn;
    along_u /= max(max3(abs(along_u)), 1e-37);
    // A normal map's green points up the picture, against v.
    return vec4(along_u, dot(cross(normal, along_u), along_v) > 0 ? -1 : 1);
}

// The surface's normal before any map, and what a normal map needs to bend it.
struct facing {
    vec3 local, normal;
    mat3 shape;
    float mirror;
    float side; // -1 on the back of a double-sided surface
};

facing surface_facing(surface at, vec3 to_eye) {
    mat3 shape = placement_shape(at.placement);
    mat3 cofactors = mat3(cross(shape[1], shape[2]), cross(shape[2], shape[0]), cross(shape[0], shape[1]));
    float mirror = dot(shape[0], cofactors[0]) < 0 ? -1 : 1;
    mat2x3 sides = triangle_sides(at);
    vec3 local = cross(sides[0], sides[1]);
    vec3 face = unit_or(cofactors * local * mirror, to_eye);
    if (is_terrain(at.mesh)) {
        local = terrain_normal(at.mesh, at.uvs[0] * at.weights, at.uvs[0] * at.spreads);
    } else if ((at.mesh.flags & MESH_NORMALS) != 0) {
        local = vec3(0);
        [[unroll]] for (int i = 0; i < 3; i++)
            local += at.weights[i] * decode_direction(at.mesh.vertices.at[at.vertices[i]].normal);
    }
    bool back = material_is(at, MATERIAL_DOUBLE_SIDED) && dot(face, to_eye) < 0;
    return facing(local, unit_or(cofactors * local * mirror, face), shape, mirror, back ? -1 : 1);
}

vec3 mapped_normal(surface at, facing base) {
    if (!has_map(at, MAP_NORMAL)) return base.normal;
    lookup where = find_lookup(at, MAP_NORMAL);
    vec4 given = surface_tangent(at, where, base.local);
    vec3 normal = base.normal, tangent = base.shape * given.xyz;
    tangent = unit_or(tangent - normal * dot(normal, tangent), vec3(0));
    vec3 bump = read_lookup(where).xyz * 2 - 1;
    bump.xy *= material_of(at).normal_scale;
    return unit_or(mat3(tangent, cross(normal, tangent) * given.w * base.mirror, normal) * bump, normal);
}

vec4 material_color(surface at) {
    vec4 texel = read_map(at, MAP_COLOR);
    bool uses_alpha = material_is(at, MATERIAL_CUTOUT | MATERIAL_BLENDED);
    return material_of(at).color * (uses_alpha ? without_premultiply(texel) : vec4(texel.rgb, 1));
}

// Adds `weight` of everything but colour.
void add_finish(inout shading_point p, surface at, facing base, float weight) {
    vec2 rough_metal = read_map(at, MAP_METAL_ROUGH).gb;
    p.normal += weight * mapped_normal(at, base);
    p.roughness += weight * material_of(at).roughness * rough_metal.x;
    p.metallic += weight * material_of(at).metallic * rough_metal.y;
    p.occlusion += weight * mix(1, read_map(at, MAP_OCCLUSION).r, material_of(at).occlusion_strength);
    p.emission += weight * material_of(at).emissive * read_map(at, MAP_EMISSIVE).rgb;
}

void add_layers(inout shading_point p, surface at, facing base) {
    uvec4 layers = material_of(at).layers;
    vec4 weights = read_map(at, MAP_LAYER_MASK) * vec4(notEqual(layers, uvec4(0)));
    float total = dot(weights, vec4(1));
    weights = total > 1e-6 ? weights / total : vec4(1, 0, 0, 0);
    vec3 color = vec3(0);
    [[dont_unroll]] for (int i = 0; i < 4; i++) {
        if (weights[i] == 0) continue;
        use_material(at, layers[i]);
        color += weights[i] * material_color(at).rgb;
        add_finish(p, at, base, weights[i]);
    }
    p.color *= color;
}

// Radiance, with straight alpha. As glTF advises, lines and points with no normals are unlit.
vec4 shade_surface(surface at, vec2 pixel) {
    vec4 color = at.color * material_color(at);
    vec3 position = transform_point(relative_from_object(frame.lens, at.placement), at.corners * at.weights);
    shading_point p = shading_point(position, vec3(0), -normalize(pixel_ray(pixel)), color.rgb, 0, 0, 0, vec3(0), false);
    facing base = surface_facing(at, p.to_eye);
    if (uses(FEATURE_MATERIAL_LAYERS) && has_map(at, MAP_LAYER_MASK)) add_layers(p, at, base);
    else add_finish(p, at, base, 1);
    if (material_is(at, MATERIAL_UNLIT)) return vec4(p.color, color.a);
    bool faceless = at.mesh.topology != TOPOLOGY_TRIANGLES && (at.mesh.flags & MESH_NORMALS) == 0;
    p.normal = unit_or(p.normal, base.normal) * base.side;
    return vec4((faceless ? p.color : reflect_all(p)) + p.emission, color.a);
}
