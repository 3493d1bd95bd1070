// Bounds the LOD error of a mesh that lies close over or under another surface, so that neither
// shows through the other. When that takes too many triangles, it ends first for the objects whose
// triangles are smallest on the screen.
#ifndef CULLING_CLEARANCE_GLSL
#define CULLING_CLEARANCE_GLSL

#include "common/prelude.glsl"

bool has_overlaps(uint object, gpu_mesh mesh) {
    if (draws_batch_maps() || mesh.kept_meshlets == 0) return false;
    if ((mesh.flags & MESH_ALL_OVERLAP) != 0) return true;
    return object / 32 < frame.overlapping_words &&
           (frame.overlapping_objects.at[object / 32] >> object % 32 & 1) != 0;
}

// In bin 0 the triangles that keep layers apart are larger than the `allowed` error, which is
// about a pixel. Each further bin halves their area.
uint overlap_bin(gpu_mesh mesh, float allowed) {
    return uint(clamp(ceil(2 * log2(max(allowed / mesh.kept_edge, 1))), 0, OVERLAP_BINS - 1));
}

bool fits_overlap_budget(uint bin) {
    uint64_t total = 0;
    for (uint i = 1; i <= bin; i++) total += counts.overlap_meshlets[i];
    return total <= OVERLAP_BUDGET;
}

bool keeps_overlaps(uint object, gpu_mesh mesh, float allowed) {
    return has_overlaps(object, mesh) && fits_overlap_budget(overlap_bin(mesh, allowed));
}

// The coarsest level, from `level` down, at which no layer shows through more than a few pixels.
uint level_for_overlaps(gpu_mesh mesh, uint level, float allowed) {
    while (level > 0 &&
           max(mesh.levels.at[level].error, mesh.levels.at[level].overlap_error) > allowed)
        level--;
    return level;
}

#endif
