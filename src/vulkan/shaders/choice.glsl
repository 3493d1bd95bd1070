// What is chosen for each object: its level at every detail step, and its early visibility.

const uint LEVEL_BITS = 6;

uint choice_level(uint levels, uint detail_step) {
    return bitfieldExtract(levels, int(detail_step * LEVEL_BITS), int(LEVEL_BITS));
}

uint choice_visibility(uint levels) {
    return levels >> (DETAIL_STEPS * LEVEL_BITS);
}

// At least as much as the placement stretches any length, and exact when it has no shear.
float largest_stretch(gpu_placement placement) {
    mat3 axes = mat3(placement.axis_x, placement.axis_y, placement.axis_z);
    mat3 products = transpose(axes) * axes;
    return sqrt(max3(abs(products[0]) + abs(products[1]) + abs(products[2])));
}

// The error in the mesh's units that a sphere of it may have, per unit of frame.detail_errors.
float error_allowance(gpu_placement placement, vec3 center, float radius) {
    float stretch = largest_stretch(placement);
    vec3 relative = transform_point(relative_from_object(frame.lens, placement), center);
    float nearest = max(length(relative) - radius * stretch, frame.lens.near_clip);
    return lens_w(frame.lens, nearest) / max(stretch, 1e-30);
}

gpu_level chosen_level(uint object) {
    uint level = choice_level(frame.choices.at[object].levels, counts.detail_step);
    return frame.meshes.at[frame.objects.at[object].mesh].levels.at[level];
}
