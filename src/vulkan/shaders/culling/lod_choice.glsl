// What is chosen for each object: its level at every LOD step, and its early visibility.
#ifndef CULLING_LOD_CHOICE_GLSL
#define CULLING_LOD_CHOICE_GLSL

#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "culling/culling.glsl"
#include "culling/lod_error.glsl"

const uint LEVEL_BITS = 6;

uint choice_level(uint levels, uint lod_step) {
    return bitfieldExtract(levels, int(lod_step * LEVEL_BITS), int(LEVEL_BITS));
}

uint choice_visibility(uint levels) {
    return levels >> (LOD_STEPS * LEVEL_BITS);
}

gpu_level chosen_level(uint member, uint object) {
    uint level = choice_level(view.choices.at[member].levels, counts.lod_step);
    // Without the copy, glslc 2023.2 loads the pointer with the 4-byte alignment of a gpu_level.
    gpu_mesh mesh = frame.meshes.at[frame.objects.at[object].mesh];
    return mesh.levels.at[level];
}

// The LOD error that the whole object may have, in its mesh's units, for each pixel allowed.
float object_allowance(gpu_camera camera, culled_object it, posed_box box) {
    return error_allowance(camera, it.transform, box.center, length(box.extent)) /
           max(box.stretch, 1e-30);
}

// A vertex shader's work shows only at corners, so edges are kept under this many times the error.
const float EDGE_IN_ERRORS = 8;

// The usual edge is taken to be that of a square which is cut into as many triangles.
bool has_enough_corners(culled_object it, uint level, float allowed) {
    gpu_mesh mesh = it.mesh;
    gpu_level range = mesh.levels.at[level];
    float triangles = range.meshlet_count * mesh.meshlets.at[range.first_meshlet].triangle_count;
    return min(vertex_reach(it.how), mesh.own_size * sqrt(2 / triangles) / EDGE_IN_ERRORS) <=
           allowed;
}

// From `level` down, the first whose error is allowed. Groups cannot tell from their errors which
// of them a level leaves out for a vertex shader's sake, so then all are kept to choose from.
uint coarsest_level(culled_object it, uint level, float allowed) {
    gpu_mesh mesh = it.mesh;
    while (level > 0 && mesh.levels.at[level].error > allowed) level--;
    if (has_vertex_shader(it.how)) {
        while (level > 0 && !has_enough_corners(it, level, allowed)) level--;
        uint first = mesh.levels.at[level].first_meshlet;
        if (!is_deformed(it.how) && mesh.meshlets.at[first].made_by != NO_LOD_GROUP) level = 0;
    }
    return level;
}

// What each part of an object chooses its own LOD by.
struct lod_rule {
    gpu_camera camera;
    float pixels;
    gpu_level level; // the object's
    bool with_overlaps;
};

// Never stricter than the object's own choice, which left out the finer levels. A deformed mesh has
// left its groups' spheres, so it keeps to that choice all over.
bool is_fine_enough(lod_rule rule, culled_object it, uint group_number) {
    gpu_lod_group group = it.mesh.groups.at[group_number];
    float allowed =
        error_allowance(rule.camera, it.transform, group.center, group.radius) * rule.pixels;
    if (rule.with_overlaps && group.overlap_error > max(allowed, rule.level.overlap_error))
        return false;
    const float EDGES_IN_RADIUS = 8;
    if (has_vertex_shader(it.how) && !is_deformed(it.how) &&
        min(vertex_reach(it.how), group.radius / (EDGES_IN_RADIUS * EDGE_IN_ERRORS)) > allowed)
        return false;
    return group.error <= rule.level.error || (!is_deformed(it.how) && group.error <= allowed);
}

bool is_right_lod(lod_rule rule, culled_object it, gpu_meshlet meshlet) {
    if (meshlet.replaced_by != NO_LOD_GROUP && is_fine_enough(rule, it, meshlet.replaced_by))
        return false;
    return meshlet.made_by == NO_LOD_GROUP || is_fine_enough(rule, it, meshlet.made_by);
}

#endif
