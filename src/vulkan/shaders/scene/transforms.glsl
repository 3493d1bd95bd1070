// An object's transform and flags, wherever its sockets and overrides put them.
#ifndef SCENE_TRANSFORMS_GLSL
#define SCENE_TRANSFORMS_GLSL

#include "common/prelude.glsl"
#include "common/memory.glsl"
#include "engineering/sections.glsl"

#define posing frame.posing

// `previous` asks for things as they were at the view's last draw.
const bool NOW = false, PREVIOUS = true;

uint64_t pose_palette(uint pose, bool previous) {
    return posing.palettes.at[previous ? posing.pose_limit + pose : pose];
}

// The rows of a matrix, so a point goes on its left.
mat3x4 skinning_matrix(uint64_t palette, uint number) {
    uint64_t rows = palette + 48ul * number;
    return mat3x4(read_floats(rows, 0), read_floats(rows, 1), read_floats(rows, 2));
}

// Which of the kept records holds the old value of this one, or zero if it has not changed.
uint history_entry(gpu_table_history history, uint index) {
    uvec2 mark = index < history.limit ? history.marks.at[index] : uvec2(0);
    return mark.x == history.period ? mark.y : 0;
}

// The address of the record as it was at the last draw, or zero if it has not changed since.
uint64_t record_before(gpu_table_history history, uint index, uint words) {
    uint entry = history_entry(history, index);
    return entry != 0 ? uint64_t(history.records) + 16ul * words * entry : 0;
}

gpu_transform read_transform(uint64_t at) {
    vec4 a = read_floats(at, 0), b = read_floats(at, 1), c = read_floats(at, 2);
    uvec4 d = read_word(at, 3);
    return gpu_transform(a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw, uintBitsToFloat(d.xyz),
                         d.w);
}

gpu_transform own_transform(uint object, bool previous) {
    uint64_t now = uint64_t(frame.transforms) + 64ul * object,
             before = previous ? record_before(frame.previous_transforms, object, 4) : 0;
    gpu_transform p = read_transform(before != 0 ? before : now);
    if (!uses(FEATURE_SOCKETS) || before == 0 || p.socket == 0) return p;
    // A socket that has since changed may name a joint that is gone.
    gpu_transform present = read_transform(now);
    return p.socket == present.socket && p.origin_low.x == present.origin_low.x ? p : present;
}

gpu_transform load_transform(uint object, bool previous) {
    gpu_transform p = own_transform(object, previous);
    for (uint depth = 0; uses(FEATURE_SOCKETS) && p.socket != 0 && depth < MAX_SOCKET_DEPTH;
         depth++) {
        mat4x3 joint =
            transpose(skinning_matrix(pose_palette(p.socket, previous), uint(p.origin_low.x)));
        gpu_transform root = own_transform(posing.poses.at[p.socket].root, previous);
        mat3 root_axes = mat3(root.axis_x, root.axis_y, root.axis_z),
             axes = root_axes * mat3(joint);
        vec3 offset = root_axes * (joint * vec4(p.origin_high, 1));
        p = gpu_transform(root.origin_high + (root.socket != 0 ? offset : vec3(0)),
                          root.origin_low + (root.socket != 0 ? vec3(0) : offset), axes * p.axis_x,
                          axes * p.axis_y, axes * p.axis_z, root.socket);
    }
    return p;
}

// Of a decal or an emitter, which is placed in the space of an object on a joint, or in the world.
gpu_transform carried_transform(gpu_transform place, uint on_joint, out mat3 parent_axes) {
    parent_axes = mat3(1);
    if (on_joint == 0) return place;
    gpu_transform parent = load_transform(on_joint, NOW);
    parent_axes = mat3(parent.axis_x, parent.axis_y, parent.axis_z);
    return gpu_transform(parent.origin_high, parent.origin_low + parent_axes * place.origin_high,
                         parent_axes * place.axis_x, parent_axes * place.axis_y,
                         parent_axes * place.axis_z, 0);
}

uint object_flags(gpu_object object) {
    uint flags = frame.materials.at[object.material].flags;
    if (uses(FEATURE_OVERRIDES) && object.overrides != 0)
        flags = flags & ~frame.overrides.at[object.overrides].flags_cleared |
                frame.overrides.at[object.overrides].flags_set;
    if (sections_are(SECTION_HOLLOW) && (flags & MATERIAL_BLENDED) == 0 &&
        (frame.meshes.at[object.mesh].flags & MESH_SOLID) != 0)
        flags |= MATERIAL_DOUBLE_SIDED;
    return flags;
}

// In pixels, of a mesh of points or of lines.
float stroke_width(uint material, uint topology) {
    if (topology == TOPOLOGY_POINTS) {
        float size = frame.materials.at[material].point_size;
        return max((size > 0 ? size : frame.point_size) * frame.render_scale.y, 1);
    }
    float width = frame.materials.at[material].line_width;
    return (width > 0 ? width : frame.line_width) * frame.render_scale.y;
}

#endif
