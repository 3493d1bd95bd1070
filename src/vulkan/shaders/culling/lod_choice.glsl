// What is chosen for each object: its level at every LOD step, and its early visibility.
#ifndef CULLING_LOD_CHOICE_GLSL
#define CULLING_LOD_CHOICE_GLSL

#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "culling/culling.glsl"
#include "culling/lod_error.glsl"

const uint LEVEL_BITS = 6;

uint choice_level(uint levels, uint lod_step) {
    return bitfieldExtract(levels, int(lod_step * LEVEL_BITS), int(LEVEL_BITS));
}

uint choice_visibility(uint levels) {
    return levels >> (LOD_STEPS * LEVEL_BITS);
}

gpu_level chosen_level(uint member, uint object) {
    uint level = choice_level(view.choices.at[member].levels, counts.lod_step);
    // Without the copy, glslc 2023.2 loads the pointer with the 4-byte alignment of a gpu_level.
    gpu_mesh mesh = frame.meshes.at[frame.objects.at[object].mesh];
    return mesh.levels.at[level];
}

// The LOD error that the whole object may have, in its mesh's units, for each pixel allowed.
float object_allowance(culled_object it, posed_box box) {
    return error_allowance(it.transform, box.center, length(box.extent)) / max(box.stretch, 1e-30);
}

#endif
