// Where what a pixel shows was at the view's last draw.

const float SKY_Z = 1e15;

float z_of_depth(uint depth) {
    return depth != 0 ? distance_from_depth(depth, frame.lens.orthographic != 0) : SKY_Z;
}

bool is_billboard(uint owner) {
    return uses(FEATURE_BILLBOARDS) && owner >= ITEM_BILLBOARD;
}

// Whether it has moved, changed its shape or gone since the last draw.
bool has_object_changed(uint index) {
    if (index >= frame.object_limit || move_number(frame.placement_moves, index) != 0) return true;
    if (uses(FEATURE_SOCKETS) && frame.placements.at[index].socket != 0) return true;
    gpu_object object = frame.objects.at[index];
    return object.mesh == 0 || frame.meshes.at[object.mesh].edition > frame.drawn_edition ||
           (uses(FEATURES_OF_DEFORMING) && object.pose != 0 &&
            posing.rows.at[object.pose] != posing.rows.at[posing.pose_limit + object.pose]);
}

bool has_billboard_changed(uint index) {
    if (index >= blending.billboard_limit || move_number(frame.billboard_moves, index) != 0)
        return true;
    gpu_billboard record = blending.billboards.at[index];
    return sprite_at(record.sprite_and_roll & 0xFFFF).rate != 0 ||
           ((record.alpha_and_frame & BILLBOARD_HAS_EXTRA) != 0 &&
            blending.billboard_extras.at[index].parent != 0);
}

// The owner may be one that an earlier draw showed.
bool has_changed(uint owner) {
    if (is_billboard(owner)) return has_billboard_changed(owner - ITEM_BILLBOARD);
    return owner != 0 && has_object_changed(owner);
}

// The next three give the step, in relative space, from where a point is back to where it was.

vec3 billboard_step_back(uint index, vec2 pixel) {
    billboard now, before;
    load_billboard(index, now);
    in_the_past = true;
    bool existed = load_billboard(index, before);
    in_the_past = false;
    vec3 planes = vec3(0, 0, 1) * quad_planes(now.quad, pixel);
    if (!existed || planes.z == 0) return vec3(0);
    vec3 moved = (before.quad - now.quad) * vec3(1, clamp(planes.xy / planes.z, -0.5, 1.5));
    return mat3(frame.lens.right, frame.lens.down, frame.lens.forward) *
           (moved / vec3(vec2(frame.lens.scale), 1));
}

// Of the point under the pixel, in object space.
vec3 deformation_step_back(uint id, ivec2 pixel) {
    surface now = find_triangle(id);
    if (now.mesh.topology == TOPOLOGY_TRIANGLES)
        weigh_corners(now, pixel);
    else
        now.weights = vec3(0.5, 0.5, 0);
    in_the_past = true;
    mat3 before = find_triangle(id).corners;
    in_the_past = false;
    return (before - now.corners) * now.weights;
}

// `position` moves with the triangle that `leader` shows. What has only just been placed has no
// past, and counts as still.
vec3 object_step_back(uint object, uint id, ivec2 leader, vec3 position) {
    mat4x3 now = relative_from_object(frame.lens, load_placement(object));
    in_the_past = true;
    mat4x3 before = relative_from_object(frame.lens, load_placement(object));
    in_the_past = false;
    if (before[0] == vec3(0)) return vec3(0);
    mat3 cofactors = cofactors_of(mat3(now));
    float volume = dot(now[0], cofactors[0]);
    vec3 local = abs(volume) > 1e-30 ? (position - now[3]) * cofactors / volume : vec3(0);
    vec3 step_back = (before - now) * vec4(local, 1);
    if (uses(FEATURES_OF_DEFORMING) && frame.objects.at[object].pose != 0)
        step_back += mat3(before) * deformation_step_back(id, leader);
    return step_back;
}

// The point under `pixel` at distance `z` is taken to move with what `leader` shows. The leader's
// own motion would not do: on what turns, the small difference would add up from frame to frame.
vec3 step_back(uint owner, uint id, ivec2 leader, ivec2 pixel, float z) {
    return is_billboard(owner)
               ? billboard_step_back(owner - ITEM_BILLBOARD, pixel)
               : object_step_back(owner, id, leader, pixel_origin(pixel) + pixel_ray(pixel) * z);
}

// Takes a pixel and its z from one lens to another, after a step. Jitter plays no part. The pixel
// comes out far from the view if the point is behind the eye.
vec3 reproject(gpu_lens from, gpu_lens to, vec3 spot, vec3 step) {
    if (spot.z >= SKY_Z && (from.orthographic | to.orthographic) != 0) return spot;
    vec2 across = (spot.xy - frame.lens.middle) * (lens_w(from, spot.z) / from.scale);
    vec3 point = mat3(from.right, from.down, from.forward) * vec3(across, spot.z) + step +
                 relative_position(to, from.eye_high, from.eye_low);
    point = lens_from_relative(to, point);
    float w = lens_w(to, point.z);
    return vec3(w > 0 ? point.xy / w + frame.lens.middle : vec2(1e6),
                spot.z >= SKY_Z ? SKY_Z : point.z);
}
