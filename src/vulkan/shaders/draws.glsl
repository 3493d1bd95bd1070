// The list of meshlets to rasterise. The late phase's entries follow the early phase's.

// A few meshlets get a group each, to keep the GPU busy. Many share, to keep the threads busy.
uint raster_groups(uint meshlets) {
    const uint ENOUGH_GROUPS = 8192;
    return max(min(meshlets, ENOUGH_GROUPS), divide_up(meshlets, SMALL_GROUP));
}

uint first_draw(uint phase) {
    return phase == PHASE_LATE ? list_count(DRAWS + PHASE_EARLY) : 0;
}

bool is_blended(gpu_object object) {
    return (frame.materials.at[object.material].flags & MATERIAL_BLENDED) != 0 ||
           frame.meshes.at[object.mesh].topology != TOPOLOGY_TRIANGLES;
}

void draw_slot(uint phase, uint object, uint slot) {
    if (uses(FEATURE_BLENDED_MESHES) && is_blended(frame.objects.at[object])) {
        frame.draws.at[frame.slot_capacity - 1 - list_append_for_threads(BLENDED_MESHLETS, 1).x] = slot;
        return;
    }
    uint at = list_append(DRAWS + phase, 0).x;
    frame.draws.at[first_draw(phase) + at] = slot;
    list_grow_dispatch(DRAWS + phase, raster_groups(at), raster_groups(at + 1));
}
