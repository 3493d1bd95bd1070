// Bounds the LOD error of a mesh that lies close over or under another surface, so that neither
// shows through the other. When that takes too many triangles, it ends first for the objects whose
// triangles are smallest on the screen.
#ifndef CLEARANCE_GLSL
#define CLEARANCE_GLSL

bool has_layers(uint object, gpu_mesh mesh) {
    if (uses(FEATURE_CASTING) || mesh.kept_meshlets == 0) return false;
    if ((mesh.flags & MESH_ALL_LAYERED) != 0) return true;
    return object / 32 < frame.layered_words &&
           (frame.layered_objects.at[object / 32] >> object % 32 & 1) != 0;
}

// In bin 0 the triangles that keep layers apart are larger than the `allowed` error, which is
// about a pixel. Each further bin halves their area.
uint layer_bin(gpu_mesh mesh, float allowed) {
    return uint(clamp(ceil(2 * log2(max(allowed / mesh.kept_edge, 1))), 0, LAYER_BINS - 1));
}

bool fits_layer_budget(uint bin) {
    uint64_t total = 0;
    for (uint i = 1; i <= bin; i++) total += counts.layer_meshlets[i];
    return total <= LAYER_BUDGET;
}

bool keeps_layers(uint object, gpu_mesh mesh, float allowed) {
    return has_layers(object, mesh) && fits_layer_budget(layer_bin(mesh, allowed));
}

// The coarsest level, from `level` down, at which no layer shows through more than a few pixels.
uint level_for_layers(gpu_mesh mesh, uint level, float allowed) {
    while (level > 0 &&
           max(mesh.levels.at[level].error, mesh.levels.at[level].layer_error) > allowed)
        level--;
    return level;
}

#endif
