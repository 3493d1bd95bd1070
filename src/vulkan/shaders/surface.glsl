// From an id and a pixel back to a point on a triangle, and its material's maps there.

#include "corners.glsl"
#include "textures.glsl"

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
    vec4 color;     // of the vertices
};

#define material_of(at) frame.materials.at[at.material]

mat3 corners_in_lens(surface at) {
    mat4x3 to_lens = lens_from_object(frame.lens, at.placement);
    return mat3(transform_point(to_lens, at.corners[0]), transform_point(to_lens, at.corners[1]),
                transform_point(to_lens, at.corners[2]));
}

// Intersects the pixel's ray with the triangle. Nothing is divided by w, so it holds for corners
// behind the eye.
void weigh_corners(inout surface at, vec2 pixel) {
    mat3 axes = transpose(corners_in_lens(at));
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

// Needs the weights.
void read_attributes(inout surface at) {
    at.color = vec4(1);
    [[unroll]] for (int i = 0; i < 3; i++)
        at.uvs[0][i] = at.uvs[1][i] = is_terrain(at.mesh) ? terrain_uv(at.mesh, at.vertices[i])
                                                          : at.mesh.vertices.at[at.vertices[i]].uv;
    if ((at.mesh.flags & MESH_EXTRAS) == 0) return;
    at.color = vec4(0);
    [[unroll]] for (int i = 0; i < 3; i++) {
        gpu_vertex_extra extra = at.mesh.extras.at[at.vertices[i]];
        at.uvs[1][i] = extra.uv;
        at.color += at.weights[i] * unpack_halves(extra.color);
    }
}

void use_material(inout surface at, uint material) {
    at.material = material;
    at.material_flags = material_of(at).flags;
}

// All but the weights and the attributes.
surface find_triangle(uint id) {
    gpu_slot slot = frame.slots.at[id >> MESHLET_TRIANGLE_BITS];
    gpu_object object = frame.objects.at[slot.object];
    surface at;
    at.placement = frame.placements.at[slot.object];
    at.mesh = frame.meshes.at[object.mesh];
    use_material(at, object.material);
    gpu_meshlet meshlet = at.mesh.meshlets.at[slot.meshlet];
    corner_source source = meshlet_corners(at.mesh, meshlet);
    uvec3 corners = triangle_corners(at.mesh.triangles.at[meshlet.first_triangle + id % MESHLET_TRIANGLES]);
    [[unroll]] for (int i = 0; i < 3; i++) {
        gpu_corner corner = read_corner(source, corners[i]);
        at.corners[i] = corner.position;
        at.vertices[i] = corner.vertex;
    }
    return at;
}

surface find_surface(uint id, vec2 pixel) {
    surface at = find_triangle(id);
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

lookup find_lookup(surface at, uint map_number) {
    gpu_map map = material_of(at).maps[map_number];
    mat3x2 uvs = mat2(map.u_axis, map.v_axis) * ((map.sampler_and_set & 1) != 0 ? at.uvs[1] : at.uvs[0]);
    return lookup(map.image, map.sampler_and_set >> 1, uvs * at.weights + map.offset, uvs * at.spreads);
}

vec4 read_map(surface at, uint map) {
    return has_map(at, map) ? read_lookup(find_lookup(at, map)) : vec4(1);
}

bool is_cut_out(uint id, ivec2 pixel) {
    surface at = find_surface(id, pixel);
    float alpha = at.color.a * material_of(at).color.a;
    if (has_map(at, MAP_COLOR)) alpha *= read_cutout_alpha(find_lookup(at, MAP_COLOR), pixel);
    return alpha < material_of(at).alpha_cutoff;
}
