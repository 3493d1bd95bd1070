// The objects, lights and billboards of a view's world.
#ifndef SCENE_MEMBERS_GLSL
#define SCENE_MEMBERS_GLSL

#include "common/prelude.glsl"

uint member_index(gpu_members all, gpu_member_range seen, uint member) {
    if (uint64_t(all.indices) == 0) return member;
    return all.indices
        .at[member < all.shared_count ? member : member - all.shared_count + seen.first];
}

// Each gives the scene's index of one that the view sees, by its number among those.
uint seen_object(uint member) {
    return member_index(frame.object_members, view.objects_seen, member);
}

uint seen_light(uint member) {
    return member_index(frame.light_members, view.lights_seen, member);
}

uint seen_billboard(uint member) {
    return member_index(frame.billboard_members, view.billboards_seen, member);
}

bool is_drawn_here(gpu_object object) {
    return object.mesh != 0 && (object.layers & view.layers) != 0;
}

#endif
