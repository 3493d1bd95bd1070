// Where what a pixel shows was at the view's last draw.

// What a step that is fixed to an object was, given its axes now and before.
vec3 past_step(mat3 now, mat3 before, vec3 offset) {
    mat3 cofactors = cofactors_of(now);
    float volume = dot(now[0], cofactors[0]);
    return abs(volume) > 1e-30 ? before * (offset * cofactors / volume) : offset;
}

// Of a point that is `beside` the `position` that the pixel shows, and moves with it. In relative
// space. What has only just been placed has no past, and counts as still.
vec3 past_position(uint64_t key, ivec2 pixel, vec3 position, vec3 beside) {
    uint id = key_id(key);
    if (uses(FEATURE_BILLBOARDS) && id >= ITEM_BILLBOARD) {
        billboard now, before;
        load_billboard(id - ITEM_BILLBOARD, now);
        in_the_past = true;
        bool existed = load_billboard(id - ITEM_BILLBOARD, before);
        in_the_past = false;
        vec3 moved = (before.quad - now.quad) * vec3(1, 0.5, 0.5);
        moved = mat3(frame.lens.right, frame.lens.down, frame.lens.forward) *
                (moved / vec3(vec2(frame.lens.scale), 1));
        return position + beside + (existed ? moved : vec3(0));
    }
    if (frame.placement_moves.count == 0 && posing.pose_limit == 0) return position + beside;
    surface now = find_triangle(id);
    if (now.mesh.topology == TOPOLOGY_TRIANGLES)
        weigh_corners(now, pixel);
    else
        now.weights = vec3(0.5, 0.5, 0);
    in_the_past = true;
    surface before = find_triangle(id);
    in_the_past = false;
    if (before.placement.axis_x == vec3(0)) return position + beside;
    mat4x3 placed_now = relative_from_object(frame.lens, now.placement);
    mat4x3 placed_before = relative_from_object(frame.lens, before.placement);
    return position + placed_before * vec4(before.corners * now.weights, 1) -
           placed_now * vec4(now.corners * now.weights, 1) +
           past_step(mat3(placed_now), mat3(placed_before), beside);
}

// Of a pixel that moves with the surface that `leader` shows, whose key is given. The leader's own
// motion would not do: on what turns, the small difference would add up from frame to frame.
// In pixels, with no jitter. Far outside the view if it was behind the eye.
vec2 pixel_motion(ivec2 pixel, ivec2 leader, uint64_t key) {
    gpu_lens before = frame.drawn_lens;
    vec3 point = pixel_ray(pixel);
    if (key != 0) {
        float z = distance_from_depth(key_depth(key), frame.lens.orthographic != 0);
        vec3 beside = across_view(pixel - leader) * lens_w(frame.lens, z);
        point = past_position(key, leader, pixel_origin(leader) + pixel_ray(leader) * z, beside) +
                relative_position(before, frame.lens.eye_high, frame.lens.eye_low);
    } else if (before.orthographic != 0) {
        return vec2(0);
    }
    point = lens_from_relative(before, point);
    float w = lens_w(before, point.z);
    return w > 0 ? point.xy / w + frame.lens.middle - pixel : vec2(1e6);
}
