// An object's placement and flags, wherever its sockets and overrides put them.

#define posing frame.posing

// Set while finding where things were at the view's last draw.
bool in_the_past = false;

uint64_t pose_row(uint pose) {
    return posing.rows.at[in_the_past ? posing.pose_limit + pose : pose];
}

// The rows of a matrix, so a point goes on its left.
mat3x4 row_matrix(uint64_t row, uint number) {
    uint64_t rows = row + 48ul * number;
    return mat3x4(read_floats(rows, 0), read_floats(rows, 1), read_floats(rows, 2));
}

// Which of the kept records holds the old value of this one, or zero if it has not changed.
uint move_number(gpu_moves moves, uint index) {
    uvec2 mark = index < moves.limit ? moves.marks.at[index] : uvec2(0);
    return mark.x == moves.period ? mark.y : 0;
}

// In the past, the address of the record as it was if it has changed since. Otherwise zero.
uint64_t record_before(gpu_moves moves, uint index, uint quads) {
    uint move = in_the_past ? move_number(moves, index) : 0;
    return move != 0 ? uint64_t(moves.records) + 16ul * quads * move : 0;
}

gpu_placement read_placement(uint64_t at) {
    vec4 a = read_floats(at, 0), b = read_floats(at, 1), c = read_floats(at, 2);
    uvec4 d = read_quad(at, 3);
    return gpu_placement(a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw, uintBitsToFloat(d.xyz),
                         d.w);
}

gpu_placement own_placement(uint object) {
    uint64_t now = uint64_t(frame.placements) + 64ul * object,
             before = record_before(frame.placement_moves, object, 4);
    gpu_placement p = read_placement(before != 0 ? before : now);
    if (!uses(FEATURE_SOCKETS) || before == 0 || p.socket == 0) return p;
    // A socket that has since changed may name a joint that is gone.
    gpu_placement present = read_placement(now);
    return p.socket == present.socket && p.origin_low.x == present.origin_low.x ? p : present;
}

gpu_placement load_placement(uint object) {
    gpu_placement p = own_placement(object);
    for (uint depth = 0; uses(FEATURE_SOCKETS) && p.socket != 0 && depth < MAX_SOCKET_DEPTH;
         depth++) {
        mat4x3 joint = transpose(row_matrix(pose_row(p.socket), uint(p.origin_low.x)));
        gpu_placement root = own_placement(posing.poses.at[p.socket].root);
        mat3 root_axes = mat3(root.axis_x, root.axis_y, root.axis_z),
             axes = root_axes * mat3(joint);
        vec3 offset = root_axes * (joint * vec4(p.origin_high, 1));
        p = gpu_placement(root.origin_high + (root.socket != 0 ? offset : vec3(0)),
                          root.origin_low + (root.socket != 0 ? vec3(0) : offset), axes * p.axis_x,
                          axes * p.axis_y, axes * p.axis_z, root.socket);
    }
    return p;
}

uint object_flags(gpu_object object) {
    uint flags = frame.materials.at[object.material].flags;
    if (!uses(FEATURE_OVERRIDES) || object.overrides == 0) return flags;
    return flags & ~frame.overrides.at[object.overrides].flags_cleared |
           frame.overrides.at[object.overrides].flags_set;
}
