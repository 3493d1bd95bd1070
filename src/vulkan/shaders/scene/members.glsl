// The objects, lights and billboards of a view's world.
#ifndef SCENE_MEMBERS_GLSL
#define SCENE_MEMBERS_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"

uint member_index(gpu_members all, gpu_member_range seen, uint member) {
    if (uint64_t(all.indices) == 0) return member;
    return all.indices
        .at[member < all.shared_count ? member : member - all.shared_count + seen.first];
}

// Each gives the scene's index of one that the view sees, by its number among those.
uint seen_object(uint member) {
    return member_index(frame.object_members, view.objects_seen, member);
}

// The inverse, or all ones. Each of the two runs of members is in order of index.
uint member_of_object(uint object) {
    if (uint64_t(frame.object_members.indices) == 0) return object;
    uint common_count = frame.object_members.shared_count, first, second;
    SEARCH_LIST(first, common_count, object, seen_object(probe))
    SEARCH_LIST(second, view.objects_seen.count - common_count, object,
                seen_object(common_count + probe))
    second = min(common_count + second, view.objects_seen.count - 1);
    return seen_object(first) == object ? first : seen_object(second) == object ? second : ~0u;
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
