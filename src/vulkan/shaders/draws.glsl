// The list of meshlets to rasterise. The late phase's entries follow the early phase's.

// A few meshlets get a group each, to keep the GPU busy. Many share, to keep the threads busy.
uint raster_groups(uint meshlets) {
    return max(min(meshlets, frame.ample_groups), divide_up(meshlets, SMALL_GROUP));
}

uint first_draw(uint phase) {
    return phase == PHASE_LATE ? list_count(DRAWS + PHASE_EARLY) : 0;
}

void draw_slot(uint phase, uint index, uint slot) {
    if (uses(FEATURE_BLENDED_MESHES) && !uses(FEATURE_CASTING)) {
        gpu_object object = frame.objects.at[index];
        uint flags = object_flags(object);
        bool solid = frame.meshes.at[object.mesh].topology == TOPOLOGY_TRIANGLES;
        if (!solid || (flags & MATERIAL_BLENDED) != 0) {
            frame.blended_meshlets.at[list_append_for_threads(BLENDED_MESHLETS, 1).x] = slot;
            // It is rasterised as well if its outline needs its shape.
            if (!solid || (flags & MATERIAL_OUTLINED) == 0) return;
        }
    }
    uint at = list_append(DRAWS + phase, 0).x;
    frame.draws.at[first_draw(phase) + at] = slot;
    list_grow_dispatch(DRAWS + phase, raster_groups(at), raster_groups(at + 1));
}
