// From an id and a pixel back to a point on a triangle, and its material's maps there.
#ifndef MATERIALS_SURFACE_GLSL
#define MATERIALS_SURFACE_GLSL

#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/textures.glsl"
#include "common/visibility_buffer.glsl"
#include "scene/corners.glsl"
#include "scene/transforms.glsl"

struct surface {
    gpu_transform transform;
    gpu_mesh mesh;
    uint object, meshlet;
    uint material, overrides;
    uint material_flags;
    deformation how;
    mat3 corners, rest_corners; // in object space
    mat3 shaded_normals;        // these two from a vertex shader
    mat3x4 customs;
    uvec3 vertices;
    vec3 barycentrics;  // of the corners
    mat2x3 derivatives; // how those change from one pixel to the next, in x and in y
    mat3x2 uvs[2];      // of the corners
    vec4 color;         // of the vertices
    float hatching;     // of a cap
};

DEFINE_UNDEFINED(surface)

const float THROUGH_GLASS = 0.7; // the share of the light that its shadow keeps

#define material_of(at) frame.materials.at[at.material]
#define override_of(at) frame.overrides.at[at.overrides]

bool is_overridden(surface at) {
    return uses(FEATURE_OVERRIDES) && at.overrides != 0;
}

bool overrides(surface at, uint field) {
    return is_overridden(at) && (override_of(at).fields & field) != 0;
}

vec3 overridden_color(surface at, vec3 color) {
    return is_overridden(at) ? max(color * override_of(at).multiply + override_of(at).add, 0)
                             : color;
}

bool has_scalar(surface at) {
    return overrides(at, OVERRIDES_SCALAR) || (at.mesh.flags & MESH_SCALARS) != 0;
}

mat3x2 transform_uvs(gpu_uv_transform transform, mat3x2 uvs) {
    return mat2(transform.u_axis, transform.v_axis) * uvs +
           mat3x2(transform.offset, transform.offset, transform.offset);
}

// Both sides of the triangle from its first corner, scaled to a size that products can hold.
mat2x3 triangle_sides(surface at) {
    return mat2x3(
        without_size(mat3(at.corners[1] - at.corners[0], at.corners[2] - at.corners[0], vec3(0))));
}

mat3 corners_in_clip(gpu_camera camera, surface at) {
    mat4x3 to_clip = clip_from_object(camera, at.transform);
    return mat3(transform_point(to_clip, at.corners[0]), transform_point(to_clip, at.corners[1]),
                transform_point(to_clip, at.corners[2]));
}

// Relative. It needs the barycentrics.
vec3 surface_position(surface at) {
    return transform_point(relative_from_object(view.camera, at.transform),
                           at.corners * at.barycentrics);
}

// Intersects the pixel's ray with the triangle. Nothing is divided by w, so it holds for corners
// behind the eye.
void find_barycentrics(mat3 clip_corners, inout surface at, vec2 pixel) {
    mat3 axes = transpose(clip_corners);
    vec3 w = view.camera.orthographic != 0 ? vec3(1) : axes[2];
    vec2 offset = pixel - view.camera.middle;
    vec3 x = axes[0] - offset.x * w, y = axes[1] - offset.y * w;
    vec3 areas = cross(x, y), by_x = cross(y, w), by_y = cross(w, x);
    float whole = dot(areas, vec3(1));
    float inverse_whole = abs(whole) > 1e-30 ? 1 / whole : 0;
    // Snapping can put a pixel just outside its triangle.
    vec3 weights = clamp(areas * inverse_whole, 1e-20, 1);
    at.barycentrics = weights * (1 / dot(weights, vec3(1)));
    at.derivatives = mat2x3(by_x - at.barycentrics * dot(by_x, vec3(1)),
                            by_y - at.barycentrics * dot(by_y, vec3(1))) *
                     inverse_whole;
}

// The same for a line or a point, where the pixel shows it at `z`: how far along it that is, by the
// axis of clip space on which the ends differ most.
void find_stroke_weights(inout surface at, ivec2 pixel, float z) {
    mat3 ends = corners_in_clip(view.camera, at);
    vec3 point = vec3((pixel - vec2(view.size - 1) / 2) * clip_w(view.camera, z), z);
    vec3 metres = vec3(1 / view.camera.focal, 1), along = (ends[1] - ends[0]) * metres;
    float share =
        clamp(dot((point - ends[0]) * metres, along) / max(dot(along, along), 1e-30), 0, 1);
    at.barycentrics = vec3(1 - share, share, 0);
    at.derivatives = mat2x3(0);
}

// What the targets add to the corners' coordinates, from the array at `address`.
mat3x2 uv_offsets(surface at, uint64_t address) {
    mat3x2 sum = mat3x2(0);
    for (uint target = 0; target < at.mesh.target_count; target++) {
        uvec2_array offsets = uvec2_array(address + 8ul * target * at.mesh.vertex_count);
        float weight = morph_weight(at.how, target);
        if (weight == 0) continue;
        [[unroll]] for (int i = 0; i < 3; i++) sum[i] +=
            weight * uintBitsToFloat(offsets.at[at.vertices[i]]);
    }
    return sum;
}

vec4 morphed_color(surface at, uint64_t address, uint vertex) {
    vec4 own = unpack_halves(at.mesh.extras.at[vertex].color), sum = own;
    for (uint target = 0; target < at.mesh.target_count; target++) {
        vec4_array offsets = vec4_array(address + 16ul * target * at.mesh.vertex_count);
        float weight = morph_weight(at.how, target);
        if (weight != 0) sum += weight * offsets.at[vertex];
    }
    return clamp(sum, vec4(0), max(own, 1));
}

void morph_attributes(inout surface at) {
    uint64_t address = uint64_t(at.mesh.morph_reaches) + 16 * ((at.mesh.target_count + 3) / 4);
    uint64_t count = uint64_t(at.mesh.target_count) * at.mesh.vertex_count;
    if ((at.mesh.flags & MESH_MORPHS_COLORS) != 0) {
        at.color = vec4(0);
        [[unroll]] for (int i = 0; i < 3; i++) at.color +=
            at.barycentrics[i] * morphed_color(at, address, at.vertices[i]);
        address += 16 * count;
    }
    if ((at.mesh.flags & MESH_MORPHS_UV0) != 0) {
        at.uvs[0] += uv_offsets(at, address);
        if ((at.mesh.flags & MESH_EXTRAS) == 0) at.uvs[1] = at.uvs[0];
        address += 16 * ((count + 1) / 2);
    }
    if ((at.mesh.flags & MESH_MORPHS_UV1) != 0) at.uvs[1] += uv_offsets(at, address);
}

void read_rest_attributes(inout surface at) {
    at.color = vec4(1);
    [[unroll]] for (int i = 0; i < 3; i++) {
        at.uvs[0][i] = at.uvs[1][i] = is_terrain(at.mesh) ? terrain_uv(at.mesh, at.vertices[i])
                                                          : at.mesh.vertices.at[at.vertices[i]].uv;
    }
    if ((at.mesh.flags & MESH_EXTRAS) == 0) return;
    at.color = vec4(0);
    [[unroll]] for (int i = 0; i < 3; i++) {
        gpu_vertex_extra extra = at.mesh.extras.at[at.vertices[i]];
        at.uvs[1][i] = extra.uv;
        at.color += at.barycentrics[i] * unpack_halves(extra.color);
    }
}

// Needs the barycentrics.
void read_attributes(inout surface at) {
    read_rest_attributes(at);
    if (is_morphed(at.how)) morph_attributes(at);
}

// With its corners only as they are at rest.
surface find_rest_triangle(gpu_meshlet_instance instance, uint triangle, bool previous) {
    gpu_object object = frame.objects.at[instance.object];
    surface at = undefined_surface();
    at.object = instance.object, at.meshlet = instance.meshlet;
    at.transform = load_transform(instance.object, previous);
    at.mesh = frame.meshes.at[object.mesh];
    at.material = object.material, at.overrides = object.overrides;
    at.material_flags = object_flags(object);
    if (uses(FEATURE_SCALARS) && frame.color_map.is_unlit != 0 && has_scalar(at))
        at.material_flags |= MATERIAL_UNLIT;
    at.hatching = 0;
    at.how = object_deformation(instance.object, object, previous);
    gpu_meshlet meshlet = at.mesh.meshlets.at[instance.meshlet];
    corner_source source = meshlet_corners(at.mesh, meshlet);
    uvec3 corners = triangle_corners(at.mesh.triangles.at[meshlet.first_triangle + triangle]);
    [[unroll]] for (int i = 0; i < 3; i++) {
        gpu_corner corner = read_corner(source, corners[i]);
        at.rest_corners[i] = corner.position, at.vertices[i] = corner.vertex;
    }
    return at;
}

// Deforms the first corner, which becomes the last.
void deform_next_corner(inout surface at) {
    vertex_values made = deform_vertex(at.how, gpu_corner(at.rest_corners[0], at.vertices[0]));
    at.rest_corners = mat3(at.rest_corners[1], at.rest_corners[2], at.rest_corners[0]);
    at.vertices = at.vertices.yzx;
    at.corners = mat3(at.corners[1], at.corners[2], made.position);
    at.shaded_normals = mat3(at.shaded_normals[1], at.shaded_normals[2], made.normal);
    at.customs = mat3x4(at.customs[1], at.customs[2], made.custom);
}

// All but the barycentrics and the attributes. Unrolled, each corner would bring its own copy of
// every user's shader.
surface find_triangle(gpu_meshlet_instance instance, uint triangle, bool previous) {
    surface at = find_rest_triangle(instance, triangle, previous);
    at.corners = at.shaded_normals = mat3(0), at.customs = mat3x4(0);
    if (uses(FEATURE_VERTEX_SHADERS)) {
        [[dont_unroll]] for (int i = 0; i < 3; i++) deform_next_corner(at);
    } else {
        [[unroll]] for (int i = 0; i < 3; i++) at.corners[i] =
            posed_position(at.how, gpu_corner(at.rest_corners[i], at.vertices[i]));
    }
    return at;
}

surface find_triangle(uint id, bool previous) {
    return find_triangle(instance_of(id), id % MESHLET_TRIANGLES, previous);
}

surface find_surface(gpu_camera camera, uint id, vec2 pixel) {
    surface at = find_triangle(id, NOW);
    find_barycentrics(corners_in_clip(camera, at), at, pixel);
    if (uses(FEATURE_POINTS) && at.mesh.topology == TOPOLOGY_POINTS)
        at.barycentrics = vec3(1, 0, 0), at.derivatives = mat2x3(0);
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
    mat3x2 uvs = (map.sampler_and_set & 1) != 0 ? at.uvs[1] : at.uvs[0];
    if (overrides(at, OVERRIDES_UV)) uvs = transform_uvs(override_of(at).uv, uvs);
    if (map_number == MAP_COLOR && is_overridden(at) && override_of(at).image != 0)
        map.image = override_of(at).image + uint(material_is(at, MATERIAL_USES_ALPHA));
    uvs = transform_uvs(map.transform, uvs);
    mat2 sides = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
    return lookup(map.image, map.sampler_and_set >> 1, uvs[0] + sides * at.barycentrics.yz,
                  sides * mat2(at.derivatives[0].yz, at.derivatives[1].yz));
}

vec4 read_map(surface at, uint map) {
    return has_map(at, map) ? read_lookup(find_lookup(at, map)) : vec4(1);
}

// With straight alpha, which is 1 unless the material uses it.
vec4 read_color_map(surface at) {
    if (!has_map(at, MAP_COLOR)) return vec4(1);
    lookup where = find_lookup(at, MAP_COLOR);
    vec4 texel = read_lookup(where);
    return material_is(at, MATERIAL_USES_ALPHA) ? with_straight_alpha(where.image, texel)
                                                : vec4(texel.rgb, 1);
}

#endif
