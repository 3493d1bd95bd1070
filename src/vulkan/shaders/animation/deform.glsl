// Morphing, skinning and users' vertex shaders. Culling, rasterising and shading all go through
// here.
#ifndef ANIMATION_DEFORM_GLSL
#define ANIMATION_DEFORM_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "materials/user_shaders.glsl"
#include "scene/corners.glsl"
#include "scene/transforms.glsl"

struct deformation {
    uvec2 skin, morph; // the addresses of the first matrix and the first weight, or zero
    uint mesh;
    uint shader; // if it has a vertex function
    uint object;
    bool previous;
};

#define deformed_mesh(how) frame.meshes.at[how.mesh]

deformation object_deformation(uint index, gpu_object object, bool previous) {
    deformation how = deformation(uvec2(0), uvec2(0), object.mesh, 0, index, previous);
    if (uses(FEATURE_VERTEX_SHADERS))
        how.shader = shader_with(frame.materials.at[object.material].shader, SHADER_VERTEX);
    if (!uses(FEATURES_OF_POSING) || object.pose == 0) return how;
    uint64_t palette = pose_palette(object.pose, previous);
    uint first_output = object.binding & 0xFFFF, first_weight = object.binding >> 16;
    if (first_output != NOT_BOUND && deformed_mesh(how).influence_sets > 0)
        how.skin = unpackUint2x32(palette + 48ul * first_output);
    if (uses(FEATURE_MORPHS) && first_weight != NOT_BOUND && deformed_mesh(how).target_count > 0) {
        uint outputs =
            posing.rigs.at[posing.poses.at[object.pose].rig_and_tracks & 0xFFFFFF].output_count;
        how.morph = unpackUint2x32(palette + 48ul * outputs + 4ul * first_weight);
    }
    return how;
}

bool is_skinned(deformation how) {
    return uses(FEATURE_SKINS) && how.skin != uvec2(0);
}

bool is_morphed(deformation how) {
    return uses(FEATURE_MORPHS) && how.morph != uvec2(0);
}

bool is_deformed(deformation how) {
    return is_skinned(how) || is_morphed(how);
}

bool has_vertex_shader(deformation how) {
    return uses(FEATURE_VERTEX_SHADERS) && how.shader != 0;
}

// How far that may move a vertex along each axis.
float vertex_reach(deformation how) {
    return has_vertex_shader(how) ? shader_reach(how.shader, deformed_mesh(how).own_size) : 0;
}

float morph_weight(deformation how, uint target) {
    return float_array(packUint2x32(how.morph)).at[target];
}

// What the targets add to a vertex's position, normal and tangent.
mat3 morph_offsets(deformation how, uint vertex) {
    precise mat3 sum = mat3(0);
    for (uint target = 0; target < deformed_mesh(how).target_count; target++) {
        float weight = morph_weight(how, target);
        if (weight == 0) continue;
        uint64_t first = uint64_t(target) * deformed_mesh(how).vertex_count;
        gpu_morph_offset offset =
            gpu_morph_offset_array(uint64_t(deformed_mesh(how).morph_offsets) + 24 * first)
                .at[vertex];
        vec2 shared_word = unpackHalf2x16(offset.directions[1]);
        sum += weight * mat3(offset.position,
                             vec3(unpackHalf2x16(offset.directions[0]), shared_word.x),
                             vec3(shared_word.y, unpackHalf2x16(offset.directions[2])));
    }
    return sum;
}

mat3x4 skin_matrix(deformation how, uint vertex) {
    uint64_t first = packUint2x32(how.skin);
    uint sets = deformed_mesh(how).influence_sets;
    precise mat3x4 sum = mat3x4(0);
    for (uint set = 0; set < sets; set++) {
        gpu_influences four = deformed_mesh(how).influences.at[vertex * sets + set];
        vec4 weights = vec4(unpackUnorm2x16(four.weights.x), unpackUnorm2x16(four.weights.y));
        [[unroll]] for (int i = 0; i < 4; i++) {
            if (weights[i] > 0)
                sum += weights[i] *
                       skinning_matrix(first, four.joints[i / 2] >> 16 * (i % 2) & 0xFFFF);
        }
    }
    return sum;
}

vec3 posed_position(deformation how, gpu_corner corner) {
    precise vec3 position = corner.position;
    if (is_morphed(how)) position += morph_offsets(how, corner.vertex)[0];
    return is_skinned(how) ? transform_point(transpose(skin_matrix(how, corner.vertex)), position)
                           : position;
}

// A vertex's unit normal and tangent.
mat2x3 deform_directions(deformation how, uint vertex, mat2x3 directions) {
    if (!is_deformed(how)) return directions;
    if (is_morphed(how)) {
        mat3 offsets = morph_offsets(how, vertex);
        directions += mat2x3(offsets[1], offsets[2]);
    }
    if (is_skinned(how)) {
        mat3 turn = without_size(transpose(mat3(skin_matrix(how, vertex))));
        directions = mat2x3(cofactors_of(turn) * directions[0], turn * directions[1]);
    }
    return mat2x3(unit_or(directions[0], vec3(0)), unit_or(directions[1], vec3(0)));
}

void shade_vertex(deformation how, uint vertex, inout vertex_values v) {
    gpu_mesh mesh = deformed_mesh(how);
    vec4 uvs, color = vec4(1);
    if (is_terrain(mesh)) {
        uvs = terrain_uv(mesh, vertex).xyxy, v.normal = vec3(0, 1, 0);
    } else {
        uvs = mesh.vertices.at[vertex].uv.xyxy;
        if ((mesh.flags & MESH_NORMALS) != 0)
            v.normal = deform_directions(
                how, vertex, mat2x3(decode_direction(mesh.vertices.at[vertex].normal), vec3(0)))[0];
        if ((mesh.flags & MESH_EXTRAS) != 0)
            uvs.zw = mesh.extras.at[vertex].uv, color = unpack_halves(mesh.extras.at[vertex].color);
    }
    gpu_transform place = load_transform(how.object, how.previous);
    start_hook(how.shader, frame.objects.at[how.object].overrides, how.object, vec2(0),
               how.previous);
    run_vertex_shader(
        how.shader, v, uvs, color,
        mat4x3(place.axis_x, place.axis_y, place.axis_z, place.origin_high + place.origin_low),
        vertex_reach(how));
}

// It has a normal only if it has a vertex shader.
vertex_values deform_vertex(deformation how, gpu_corner corner) {
    vertex_values v = vertex_values(posed_position(how, corner), vec3(0), vec4(0));
    if (has_vertex_shader(how)) shade_vertex(how, corner.vertex, v);
    return v;
}

// A box in object space, and the most that posing stretches the mesh.
struct posed_box {
    vec3 center, extent;
    float stretch;
};

// A skinned corner is a blend of points in its joints' boxes, so the box around those holds it.
posed_box mesh_box(deformation how, gpu_mesh mesh) {
    vec3 grown = vec3(0);
    for (uint target = 0; is_morphed(how) && target < mesh.target_count; target++)
        grown += abs(morph_weight(how, target)) * mesh.morph_reaches.at[target];
    if (!is_skinned(how))
        return posed_box(mesh.center, mesh.extent + 1.001 * (grown + vertex_reach(how)), 1);
    vec3 low = vec3(1e30), high = -low;
    float stretch = 0;
    for (uint i = 0; i < mesh.joint_box_count; i++) {
        gpu_joint_box box = mesh.joint_boxes.at[i];
        mat4x3 joint = transpose(skinning_matrix(packUint2x32(how.skin), box.joint));
        vec3 extent = box.extent + grown, center = joint * vec4(box.center, 1);
        vec3 reach = abs(joint[0]) * extent.x + abs(joint[1]) * extent.y + abs(joint[2]) * extent.z;
        low = min(low, center - reach), high = max(high, center + reach);
        stretch = max(stretch, max3(vec3(dot(joint[0], joint[0]), dot(joint[1], joint[1]),
                                         dot(joint[2], joint[2]))));
    }
    vec3 rounding = 1e-5 * (abs(low) + abs(high)) + vertex_reach(how);
    return posed_box((low + high) / 2, (high - low) / 2 + rounding, sqrt(stretch));
}

#endif
