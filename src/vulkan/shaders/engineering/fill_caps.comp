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

// Cracks in a mesh can leave any number in a sum.
bool is_drawn(int64_t object) {
    uint member = uint64_t(object) < frame.object_limit ? member_of_object(uint(object)) : ~0u;
    return member < view.objects_seen.count &&
           choice_visibility(view.choices.at[member].levels) != OUTSIDE;
}

uint id_of_object(uint object) {
    uint member = member_of_object(object), instance = view.choices.at[member].first_instance;
    view.instances.at[instance] =
        gpu_meshlet_instance(object, chosen_level(member, object).first_meshlet);
    return instance << MESHLET_TRIANGLE_BITS;
}

float box_volume(uint object) {
    gpu_transform placed = load_transform(object, NOW);
    vec3 extent = frame.meshes.at[frame.objects.at[object].mesh].extent;
    return abs(determinant(
        mat3(placed.axis_x * extent.x, placed.axis_y * extent.y, placed.axis_z * extent.z)));
}

// So a pin shows in a block that has no hole for it. Of two alike, the later counts as smaller.
uint smaller_solid(uint a, uint b) {
    const float ALIKE = 1.25;
    uint first = min(a, b), later = max(a, b);
    return ALIKE * box_volume(first) < box_volume(later) ? first : later;
}

// The smaller of two objects, from their sum and the sum of their squares. Zero if there are none.
uint solve_pair(int64_t sum, int64_t squares) {
    int64_t squared = 2 * squares - sum * sum, apart = int64_t(sqrt(max(float(squared), 0)) + 0.5);
    apart += int64_t(round(float(squared - apart * apart) / max(float(2 * apart), 1)));
    int64_t later = sum + apart >> 1;
    bool is_found = apart * apart == squared && is_drawn(later) && is_drawn(sum - later);
    return is_found ? smaller_solid(uint(later), uint(sum - later)) : 0;
}

// Zero if the sums cannot tell. Of three, one is most likely the object whose face comes next.
uint find_owner(int solids, int64_t sum, int64_t squares, uint next) {
    int64_t known = solids == 3 ? next : 0;
    uint owner = solids == 1 && is_drawn(sum) ? uint(sum) : 0;
    if (solids == 2 || solids == 3) owner = solve_pair(sum - known, squares - known * known);
    return solids == 3 && owner != 0 ? smaller_solid(owner, next) : owner;
}

uint64_t find_cap(ivec2 pixel, uint64_t nearest) {
    int64_t sums = int64_t(view.windings.at[2 * pixel_index(pixel)]),
            squares = int64_t(view.windings.at[2 * pixel_index(pixel) + 1]),
            indices = take_field(sums, INDEX_SUM_BITS);
    int solids = int(take_field(sums, WINDING_BITS));
    uint id = id_of(nearest), next = instance_of(id).object;
    bool is_open = (frame.meshes.at[frame.objects.at[next].mesh].flags & MESH_SOLID) == 0,
         is_inside = solids > 0 || (sums > 0 && is_open && (depth_of(nearest) & 1) != 0);
    float z;
    uint plane;
    if (!is_inside || !find_section(pixel, z, plane)) return 0;
    uint depth = depth_from_nearness(clip_nearness(view.camera, z));
    uint owner = find_owner(solids, indices, squares, next);
    if (owner != 0) id = id_of_object(owner);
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
