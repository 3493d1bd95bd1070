// Passes a visible object on. A lone meshlet has just been tested, so it is drawn at once.
void accept_object(uint phase, uint object, gpu_level level, uint first_slot) {
    uint accepted = subgroupBallotBitCount(subgroupBallot(true));
    if (subgroupElect()) atomicAdd(counts.objects_drawn[phase], accepted);
    if (level.meshlet_count == 1) {
        frame.slots.at[first_slot] = gpu_slot(object, level.first_meshlet);
        draw_slot(phase, object, first_slot);
    } else {
        uvec2 at = list_append_for_threads(EXPANSIONS + phase, level.meshlet_count);
        frame.expansions.at[at.x] = gpu_expansion(object, at.y);
    }
}
