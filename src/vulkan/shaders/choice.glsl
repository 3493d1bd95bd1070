// What is chosen for each object: its level at every detail step, and its early visibility.

const uint LEVEL_BITS = 6;

uint choice_level(uint levels, uint detail_step) {
    return bitfieldExtract(levels, int(detail_step * LEVEL_BITS), int(LEVEL_BITS));
}

uint choice_visibility(uint levels) {
    return levels >> (DETAIL_STEPS * LEVEL_BITS);
}

gpu_level chosen_level(uint object) {
    uint level = choice_level(frame.choices.at[object].levels, counts.detail_step);
    // Without the copy, glslc 2023.2 loads the pointer with the 4-byte alignment of a gpu_level.
    gpu_mesh mesh = frame.meshes.at[frame.objects.at[object].mesh];
    return mesh.levels.at[level];
}

// The LOD error that the whole object may have, in its mesh's units, for each unit of
// detail_errors.
float object_allowance(subject it, posed_box box) {
    return error_allowance(it.placement, box.center, length(box.extent)) / max(box.stretch, 1e-30);
}
