#version 460
// Puts caps in the visibility buffer: see caps.glsl.
#pragma many_views(also)
#define ALWAYS_ON FEATURE_SECTIONS
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "culling/lod_choice.glsl"
#include "engineering/caps.glsl"
#include "scene/members.glsl"

// Takes the lowest bits out of a sum, as a signed number.
int64_t take_field(inout int64_t sum, int bits) {
    int64_t field = sum << 64 - bits >> 64 - bits;
    sum = sum - field >> bits;
    return field;
}

// An id that leads to the object. Cracks in a mesh can leave any index, for which `id` stays.
uint id_of_object(uint object, uint id) {
    uint member = member_of_object(object);
    if (member >= view.objects_seen.count ||
        choice_visibility(view.choices.at[member].levels) == OUTSIDE)
        return id;
    uint instance = view.choices.at[member].first_instance;
    view.instances.at[instance] =
        gpu_meshlet_instance(object, chosen_level(member, object).first_meshlet);
    return instance << MESHLET_TRIANGLE_BITS;
}

// Where solids overlap, the cap is that of the one which the ray leaves first.
uint64_t find_cap(ivec2 pixel, uint64_t nearest) {
    int64_t sums = int64_t(view.windings.at[pixel_index(pixel)]);
    uint object = uint(take_field(sums, INDEX_SUM_BITS));
    int solids = int(take_field(sums, WINDING_BITS));
    bool is_inside = solids > 0 || (sums > 0 && (depth_of(nearest) & 1) != 0);
    float z;
    uint plane;
    if (!is_inside || !find_section(pixel, z, plane)) return 0;
    uint depth = depth_from_nearness(clip_nearness(view.camera, z)), id = id_of(nearest);
    if (solids == 1) id = id_of_object(object, id);
    return depth >= view.camera.far_depth ? pack_depth_id(depth, id) : 0;
}

void main() {
    uint index = thread_index();
    uint64_t nearest = index < view.size.x * view.size.y ? view.caps.at[index] : 0;
    if (nearest == 0) return;
    uint64_t cap = view.caps.at[index] =
        find_cap(ivec2(index % view.size.x, index / view.size.x), nearest);
    if (cap == 0) return;
    uint flags = object_flags(frame.objects.at[instance_of(id_of(cap)).object]);
    write_visibility(index, cap, flags);
}
