#version 460
// Rasterises the listed meshlets with a thread for each triangle, packed across meshlets so that
// tiny ones leave no thread idle.
#pragma many_views(also)
#define ARGUMENT gpu_split_job job
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/camera.glsl"
#include "common/list_sizes.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "culling/draws.glsl"
#include "raster/fill.glsl"
#include "raster/points.glsl"
#include "raster/triangles.glsl"
#include "scene/corners.glsl"
#include "scene/transform_math.glsl"
#include "scene/transforms.glsl"
#include "shadows/bulbs.glsl"

// One meshlet, held by one thread for its whole subgroup.
struct staged_meshlet {
    mat4x3 to_clip;
    uvec2 triangles; // an address
    corner_source corners;
    deformation how;
    uint first_id;
    uint flags;
    float point_size; // zero for triangles
};

// IS_BACK is as for a triangle that is counter-clockwise on the screen.
uint with_section_flags(uint flags, gpu_object object, gpu_transform transform, gpu_mesh mesh,
                        deformation how) {
    flags &= ~(IS_CUT | SHAPES_CAPS | IS_SOLID | IS_BACK | IS_CULLED);
    if (!is_cuttable(object)) return flags;
    posed_box box = mesh_box(how, mesh);
    uint cut = cut_of_box(transform, box.center, box.extent);
    if (!shapes_caps(mesh, flags, cut)) return flags | (cut != UNCUT ? IS_CUT : 0);
    return flags | IS_CUT | SHAPES_CAPS | ((mesh.flags & MESH_SOLID) != 0 ? IS_SOLID : 0) |
           (is_mirrored(transform) ? IS_BACK : 0);
}

staged_meshlet stage_meshlet(uint draw, out uint triangle_count) {
    uint listed = view.draws.at[draw], instance = draws_pages() ? draw : listed;
    gpu_meshlet_instance part = view.instances.at[instance];
    gpu_object object = frame.objects.at[part.object];
    gpu_transform transform = load_transform(part.object, NOW);
    gpu_mesh mesh = frame.meshes.at[object.mesh];
    gpu_meshlet meshlet = mesh.meshlets.at[part.meshlet];
    uint flags = with_slot(object_flags(object) & ~(SHOWS_BOTH | IS_BILLBOARD), listed);
    gpu_camera camera = raster_camera(flags);
    bool shows_both = uses(FEATURE_SHADOW_PASS) ? !is_bulb(camera, object, transform, mesh)
                                                : (flags & MATERIAL_DOUBLE_SIDED) != 0;
    flags |= shows_both               ? SHOWS_BOTH
             : is_mirrored(transform) ? SHOWS_CLOCKWISE
                                      : SHOWS_COUNTERCLOCKWISE;
    deformation how = object_deformation(part.object, object, NOW);
    if (uses(FEATURE_SECTIONS)) flags = with_section_flags(flags, object, transform, mesh, how);
    bool has_points = uses(FEATURE_POINTS) && mesh.topology == TOPOLOGY_POINTS;
    triangle_count = is_in_part(job.part, !has_holes(flags)) ? meshlet.triangle_count : 0;
    return staged_meshlet(clip_from_object(camera, transform),
                          unpackUint2x32(uint64_t(mesh.triangles) + 4ul * meshlet.first_triangle),
                          meshlet_corners(mesh, meshlet), how, instance << MESHLET_TRIANGLE_BITS,
                          flags, has_points ? stroke_width(object.material, TOPOLOGY_POINTS) : 0);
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
    if (uses(FEATURE_VERTEX_SHADERS)) {
        own.shader = subgroupShuffle(own.shader, thread);
        own.object = subgroupShuffle(own.object, thread);
    }
    own.previous = NOW; // idle threads have not set it
    return own;
}

staged_meshlet meshlet_of_thread(staged_meshlet own, uint thread) {
    return staged_meshlet(
        mat4x3(subgroupShuffle(own.to_clip[0], thread), subgroupShuffle(own.to_clip[1], thread),
               subgroupShuffle(own.to_clip[2], thread), subgroupShuffle(own.to_clip[3], thread)),
        subgroupShuffle(own.triangles, thread), corners_of_thread(own.corners, thread),
        deformation_of_thread(own.how, thread), subgroupShuffle(own.first_id, thread),
        subgroupShuffle(own.flags, thread),
        uses(FEATURE_POINTS) ? subgroupShuffle(own.point_size, thread) : 0);
}

void draw_meshlet_triangle(bool present, staged_meshlet from, uint triangle) {
    mat3 corners = mat3(0);
    if (present) {
        uvec3 indices = triangle_corners(uint_array(packUint2x32(from.triangles)).at[triangle]);
        if (uses(FEATURE_VERTEX_SHADERS)) { // see find_triangle
            [[dont_unroll]] for (int i = 0; i < 3; i++, indices = indices.yzx) {
                vec3 position =
                    deform_vertex(from.how, read_corner(from.corners, indices.x)).position;
                corners = mat3(corners[1], corners[2], transform_point(from.to_clip, position));
            }
        } else {
            [[unroll]] for (int i = 0; i < 3; i++) corners[i] = transform_point(
                from.to_clip, posed_position(from.how, read_corner(from.corners, indices[i])));
        }
    }
    bool is_point = uses(FEATURE_POINTS) && present && from.point_size > 0;
    if (is_point) draw_point(corners[0], from.point_size, from.first_id + triangle, from.flags);
    clip_and_draw(job.phase, present && !is_point, corners, from.first_id + triangle, from.flags);
}

// The thread whose run of triangles holds `index`, given where each thread's run starts.
uint find_owner(uint start, uint index, uint owners) {
    uint owner = 0;
    for (uint stride = owners > 1 ? 1u << findMSB(owners - 1) : 0; stride > 0; stride >>= 1)
        if (subgroupShuffle(start, owner + stride) <= index) owner += stride;
    return owner;
}

void main() {
    uint count = min(list_count(DRAWS + job.phase), draws_pages() ? paging.caster_capacity : ~0u),
         groups = raster_groups(count);
    if (group_index() >= groups) return;
    uint subgroup = group_index() * gl_NumSubgroups + gl_SubgroupID;
    uint share = divide_up(count, groups * gl_NumSubgroups);
    uint draw = subgroup * share + gl_SubgroupInvocationID;

    staged_meshlet own;
    own.flags = 0; // idle threads look up its slot too
    uint triangles = 0;
    if (gl_SubgroupInvocationID < share && draw < count)
        own = stage_meshlet(first_draw(job.phase) + draw, triangles);
    uint start = subgroupExclusiveAdd(triangles), total = subgroupAdd(triangles);
    if (subgroupElect() && total > 0) atomicAdd(counts.triangles_drawn, uint64_t(total));

    for (uint done = 0; done < total; done += gl_SubgroupSize) {
        uint index = done + gl_SubgroupInvocationID, owner = find_owner(start, index, share);
        draw_meshlet_triangle(index < total, meshlet_of_thread(own, owner),
                              index - subgroupShuffle(start, owner));
    }
}
