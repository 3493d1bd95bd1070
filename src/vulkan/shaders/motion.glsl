// Where what a pixel shows was at the view's last draw.

// In relative space. What has only just been placed has no past, and counts as still.
vec3 past_position(uint64_t key, ivec2 pixel, vec3 position) {
    uint id = key_id(key);
    if (uses(FEATURE_BILLBOARDS) && id >= ITEM_BILLBOARD) {
        billboard now, before;
        load_billboard(id - ITEM_BILLBOARD, now);
        in_the_past = true;
        bool existed = load_billboard(id - ITEM_BILLBOARD, before);
        in_the_past = false;
        vec3 moved = (before.quad - now.quad) * vec3(1, 0.5, 0.5);
        return existed ? position + mat3(frame.lens.right, frame.lens.down, frame.lens.forward) *
                                        (moved / vec3(vec2(frame.lens.scale), 1))
                       : position;
    }
    if (frame.placement_moves.count == 0 && posing.pose_limit == 0) return position;
    surface now = find_triangle(id);
    if (now.mesh.topology == TOPOLOGY_TRIANGLES)
        weigh_corners(now, pixel);
    else
        now.weights = vec3(0.5, 0.5, 0);
    in_the_past = true;
    surface before = find_triangle(id);
    in_the_past = false;
    if (before.placement.axis_x == vec3(0)) return position;
    return position +
           relative_from_object(frame.lens, before.placement) *
               vec4(before.corners * now.weights, 1) -
           relative_from_object(frame.lens, now.placement) * vec4(now.corners * now.weights, 1);
}

// In pixels, with no jitter. Far outside the view if it was behind the eye.
vec2 pixel_motion(ivec2 pixel, uint64_t key) {
    gpu_lens before = frame.drawn_lens;
    vec3 point = pixel_ray(pixel);
    if (key != 0) {
        point = pixel_origin(pixel) +
                point * distance_from_depth(key_depth(key), frame.lens.orthographic != 0);
        point = past_position(key, pixel, point) +
                relative_position(before, frame.lens.eye_high, frame.lens.eye_low);
    } else if (before.orthographic != 0) {
        return vec2(0);
    }
    point = lens_from_relative(before, point);
    float w = lens_w(before, point.z);
    return w > 0 ? point.xy / w + frame.lens.middle - pixel : vec2(1e6);
}
