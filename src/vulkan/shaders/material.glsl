// The light that leaves a mesh's surface toward the eye.

vec3 decode_direction(uint bits) {
    vec2 folded = unpackSnorm2x16(bits);
    vec3 v = vec3(folded, 1 - abs(folded.x) - abs(folded.y));
    v.xy += mix(vec2(max(-v.z, 0)), vec2(min(v.z, 0)), greaterThanEqual(v.xy, vec2(0)));
    return normalize(v);
}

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

vec3 surface_normal(surface at, vec3 to_eye) {
    mat3 shape = placement_shape(at.placement);
    mat3 cofactors = mat3(cross(shape[1], shape[2]), cross(shape[2], shape[0]), cross(shape[0], shape[1]));
    float mirror = dot(shape[0], cofactors[0]) < 0 ? -1 : 1;
    mat2x3 sides = triangle_sides(at);
    vec3 local = cross(sides[0], sides[1]);
    vec3 face = unit_or(cofactors * local * mirror, to_eye);
    if ((at.mesh.flags & MESH_NORMALS) != 0) {
        local = vec3(0);
        [[unroll]] for (int i = 0; i < 3; i++)
            local += at.weights[i] * decode_direction(at.mesh.vertices.at[at.vertices[i]].normal);
    }
    vec3 normal = unit_or(cofactors * local * mirror, face);

    if (has_map(at, MAP_NORMAL)) {
        lookup where = find_lookup(at, MAP_NORMAL);
        vec4 given = surface_tangent(at, where, local);
        vec3 tangent = shape * given.xyz;
        tangent = unit_or(tangent - normal * dot(normal, tangent), vec3(0));
        vec3 bump = read_lookup(where).xyz * 2 - 1;
        bump.xy *= material_of(at).normal_scale;
        normal = unit_or(mat3(tangent, cross(normal, tangent) * given.w * mirror, normal) * bump, normal);
    }
    return material_is(at, MATERIAL_DOUBLE_SIDED) && dot(face, to_eye) < 0 ? -normal : normal;
}

// Where alpha matters the map is premultiplied, so that clear texels lend filtering no colour.
vec4 surface_color(surface at) {
    vec4 texel = read_map(at, MAP_COLOR);
    if (material_is(at, MATERIAL_CUTOUT | MATERIAL_BLENDED)) texel.rgb = min(texel.rgb / max(texel.a, 1e-6), 1);
    return at.color * texel;
}

// Radiance, with straight alpha.
vec4 shade_surface(surface at, vec2 pixel) {
    vec4 color = surface_color(at);
    if (material_is(at, MATERIAL_UNLIT)) return color;
    shading_point p;
    p.position = transform_point(relative_from_object(frame.lens, at.placement), at.corners * at.weights);
    p.to_eye = -normalize(pixel_ray(pixel));
    p.normal = surface_normal(at, p.to_eye);
    p.color = color.rgb;
    vec2 rough_metal = read_map(at, MAP_METAL_ROUGH).gb;
    p.roughness = material_of(at).roughness * rough_metal.x;
    p.metallic = material_of(at).metallic * rough_metal.y;
    p.occlusion = mix(1, read_map(at, MAP_OCCLUSION).r, material_of(at).occlusion_strength);
    return vec4(reflect_all(p) + material_of(at).emissive * read_map(at, MAP_EMISSIVE).rgb, color.a);
}
