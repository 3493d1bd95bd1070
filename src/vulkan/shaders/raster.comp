#version 460
// Rasterises the listed meshlets with a thread for each triangle, packed across meshlets so that
// tiny ones leave no thread idle.
#pragma also_built_without(FEATURE_CUTOUTS | FEATURE_BLENDED_MESHES | FEATURE_BILLBOARDS)
#define ARGUMENT uint phase
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "fill.glsl"
#include "triangles.glsl"
#include "draws.glsl"

// One meshlet, held by one thread for its whole subgroup.
struct batch {
    mat4x3 to_lens;
    uvec2 triangles; // an address
    corner_source corners;
    deformation how;
    uint first_id;
    uint flags;
};

batch load_batch(uint slot, out uint triangle_count) {
    gpu_slot part = frame.slots.at[slot];
    gpu_object object = frame.objects.at[part.object];
    gpu_placement placement = load_placement(part.object);
    gpu_mesh mesh = frame.meshes.at[object.mesh];
    gpu_meshlet meshlet = mesh.meshlets.at[part.meshlet];
    uint flags = object_flags(object) & ~(SHOWS_BOTH | IS_BILLBOARD);
    flags |= uses(FEATURE_CASTING) || (flags & MATERIAL_DOUBLE_SIDED) != 0 ? SHOWS_BOTH
             : is_mirrored(placement)                                      ? SHOWS_CLOCKWISE
                                                                           : SHOWS_COUNTERCLOCKWISE;
    triangle_count = meshlet.triangle_count;
    return batch(lens_from_object(frame.lens, placement),
                 unpackUint2x32(uint64_t(mesh.triangles) + 4ul * meshlet.first_triangle),
                 meshlet_corners(mesh, meshlet), object_deformation(object),
                 slot << MESHLET_TRIANGLE_BITS, flags);
}

corner_source corners_of_thread(corner_source own, uint thread) {
    own.address = subgroupShuffle(own.address, thread);
    if (uses(FEATURE_TERRAIN)) own.patch_axes = subgroupShuffle(own.patch_axes, thread);
    return own;
}

deformation deformation_of_thread(deformation own, uint thread) {
    if (uses(FEATURE_SKINS)) own.skin = subgroupShuffle(own.skin, thread);
    if (uses(FEATURE_MORPHS)) own.morph = subgroupShuffle(own.morph, thread);
    if (uses(FEATURES_OF_DEFORMING)) own.mesh = subgroupShuffle(own.mesh, thread);
    return own;
}

batch batch_of_thread(batch own, uint thread) {
    return batch(
        mat4x3(subgroupShuffle(own.to_lens[0], thread), subgroupShuffle(own.to_lens[1], thread),
               subgroupShuffle(own.to_lens[2], thread), subgroupShuffle(own.to_lens[3], thread)),
        subgroupShuffle(own.triangles, thread), corners_of_thread(own.corners, thread),
        deformation_of_thread(own.how, thread), subgroupShuffle(own.first_id, thread),
        subgroupShuffle(own.flags, thread));
}

void draw_from_batch(bool present, batch from, uint triangle) {
    mat3 corners = mat3(0);
    if (present) {
        uvec3 indices = triangle_corners(uint_array(packUint2x32(from.triangles)).at[triangle]);
        [[unroll]] for (int i = 0; i < 3; i++) {
            corners[i] = transform_point(
                from.to_lens, deform_position(from.how, read_corner(from.corners, indices[i])));
        }
    }
    clip_and_draw(phase, present, corners, from.first_id + triangle, from.flags);
}

// The thread whose run of triangles holds `index`, given where each thread's run starts.
uint find_owner(uint start, uint index, uint owners) {
    uint owner = 0;
    for (uint stride = owners > 1 ? 1u << findMSB(owners - 1) : 0; stride > 0; stride >>= 1)
        if (subgroupShuffle(start, owner + stride) <= index) owner += stride;
    return owner;
}

void main() {
    uint count = list_count(DRAWS + phase), groups = raster_groups(count);
    if (group_index() >= groups) return;
    uint subgroup = group_index() * gl_NumSubgroups + gl_SubgroupID;
    uint share = divide_up(count, groups * gl_NumSubgroups);
    uint draw = subgroup * share + gl_SubgroupInvocationID;

    batch own;
    uint triangles = 0;
    if (gl_SubgroupInvocationID < share && draw < count)
        own = load_batch(frame.draws.at[first_draw(phase) + draw], triangles);
    uint start = subgroupExclusiveAdd(triangles), total = subgroupAdd(triangles);
    if (subgroupElect() && total > 0) atomicAdd(counts.triangles_drawn, uint64_t(total));

    for (uint done = 0; done < total; done += gl_SubgroupSize) {
        uint index = done + gl_SubgroupInvocationID, owner = find_owner(start, index, share);
        draw_from_batch(index < total, batch_of_thread(own, owner),
                        index - subgroupShuffle(start, owner));
    }
}
