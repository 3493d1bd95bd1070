// From an id and a pixel back to a point on a triangle, and its material's maps there.

layout(set = TEXTURE_SET, binding = SAMPLER_BINDING) uniform sampler samplers[];
layout(set = TEXTURE_SET, binding = IMAGE_BINDING) uniform texture2D images[];

struct surface {
    gpu_placement placement;
    gpu_mesh mesh;
    uint material;
    uint material_flags;
    mat3 corners; // in object space
    uvec3 vertices;
    vec3 weights;   // of the corners
    mat2x3 spreads; // how the weights change from one pixel to the next, in x and in y
    mat3x2 uvs[2];  // of the corners
    vec4 color;     // of the vertices and the material
};

#define material_of(at) frame.materials.at[at.material]

uvec3 triangle_corners(uint triangle) {
    return uvec3(triangle, triangle >> 8, triangle >> 16) & 0xFF;
}

// Intersects the pixel's ray with the triangle. Nothing is divided by w, so it holds for corners
// behind the eye.
void weigh_corners(inout surface at, vec2 pixel) {
    mat4x3 to_lens = lens_from_object(frame.lens, at.placement);
    mat3 axes = transpose(mat3(transform_point(to_lens, at.corners[0]),
                               transform_point(to_lens, at.corners[1]),
                               transform_point(to_lens, at.corners[2])));
    vec3 w = frame.lens.orthographic != 0 ? vec3(1) : axes[2];
    vec2 offset = pixel - frame.lens.middle;
    vec3 x = axes[0] - offset.x * w, y = axes[1] - offset.y * w;
    vec3 areas = cross(x, y), by_x = cross(y, w), by_y = cross(w, x);
    float whole = dot(areas, vec3(1));
    float inverse_whole = abs(whole) > 1e-30 ? 1 / whole : 0;
    // Snapping can put a pixel just outside its triangle.
    vec3 weights = clamp(areas * inverse_whole, 1e-20, 1);
    at.weights = weights / dot(weights, vec3(1));
    at.spreads = mat2x3(by_x - at.weights * dot(by_x, vec3(1)), by_y - at.weights * dot(by_y, vec3(1))) *
                 inverse_whole;
}

void read_attributes(inout surface at) {
    at.color = material_of(at).color;
    [[unroll]] for (int i = 0; i < 3; i++)
        at.uvs[0][i] = at.uvs[1][i] = at.mesh.vertices.at[at.vertices[i]].uv;
    if ((at.mesh.flags & MESH_EXTRAS) == 0) return;
    vec4 color = vec4(0);
    [[unroll]] for (int i = 0; i < 3; i++) {
        gpu_vertex_extra extra = at.mesh.extras.at[at.vertices[i]];
        at.uvs[1][i] = extra.uv;
        color += at.weights[i] * vec4(unpackHalf2x16(extra.color.x), unpackHalf2x16(extra.color.y));
    }
    at.color *= color;
}

surface find_surface(uint id, vec2 pixel) {
    gpu_slot slot = frame.slots.at[id >> MESHLET_TRIANGLE_BITS];
    gpu_object object = frame.objects.at[slot.object];
    surface at;
    at.placement = frame.placements.at[slot.object];
    at.mesh = frame.meshes.at[object.mesh];
    at.material = object.material;
    at.material_flags = material_of(at).flags;
    gpu_meshlet meshlet = at.mesh.meshlets.at[slot.meshlet];
    uvec3 corners = triangle_corners(at.mesh.triangles.at[meshlet.first_triangle + id % MESHLET_TRIANGLES]);
    [[unroll]] for (int i = 0; i < 3; i++) {
        gpu_corner corner = at.mesh.corners.at[meshlet.first_corner + corners[i]];
        at.corners[i] = corner.position;
        at.vertices[i] = corner.vertex;
    }
    weigh_corners(at, pixel);
    read_attributes(at);
    return at;
}

bool material_is(surface at, uint flag) {
    return (at.material_flags & flag) != 0;
}

bool has_map(surface at, uint map) {
    return uses(FEATURE_MAPS) && material_is(at, 1u << map);
}

// Where a map is read, and how that moves from one pixel to the next.
struct lookup {
    uint image, filtering;
    vec2 uv;
    mat2 spreads;
};

lookup find_lookup(surface at, uint map_number) {
    gpu_map map = material_of(at).maps[map_number];
    mat3x2 uvs = mat2(map.u_axis, map.v_axis) * ((map.sampler_and_set & 1) != 0 ? at.uvs[1] : at.uvs[0]);
    return lookup(map.image, map.sampler_and_set >> 1, uvs * at.weights + map.offset, uvs * at.spreads);
}

#define lookup_sampler(where)                                                                      \
    nonuniformEXT(sampler2D(images[nonuniformEXT(where.image)], samplers[nonuniformEXT(where.filtering)]))

vec4 read_lookup(lookup where) {
    mat2 spreads = where.spreads * frame.texture_footprint;
    return textureGrad(lookup_sampler(where), where.uv, spreads[0], spreads[1]);
}

vec4 read_map(surface at, uint map) {
    return has_map(at, map) ? read_lookup(find_lookup(at, map)) : vec4(1);
}

// Two numbers from -0.5 to 0.5 that look random.
vec2 scatter_offset(uvec2 seed) {
    uint mixed = (seed.x * 0x9E3779B1u) ^ (seed.y * 0x85EBCA77u);
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6Du;
    mixed = (mixed ^ mixed >> 13) * 0x297A2D39u;
    return unpackUnorm2x16(mixed ^ mixed >> 16) - 0.5;
}

// Alpha at full resolution: averaged first, it would sink under the cutoff and thin out with
// distance. Where a pixel covers many texels it takes one at random, lest a pattern alias.
float read_cutout_alpha(lookup where, ivec2 pixel) {
    vec2 size = textureSize(lookup_sampler(where), 0);
    float texels = max(length(where.spreads[0] * size), length(where.spreads[1] * size));
    vec2 offset = scatter_offset(uvec2(pixel.x + (frame.sample_index << 16), pixel.y));
    offset *= smoothstep(2, 6, texels) * frame.texture_footprint;
    return textureLod(lookup_sampler(where), where.uv + where.spreads * offset, 0).a;
}

bool is_cut_out(uint id, ivec2 pixel) {
    surface at = find_surface(id, pixel);
    float alpha = at.color.a;
    if (has_map(at, MAP_COLOR)) alpha *= read_cutout_alpha(find_lookup(at, MAP_COLOR), pixel);
    return alpha < material_of(at).alpha_cutoff;
}
