/* The boxes around objects, scenes and models, as they are posed. */
#include "base/parallel.h"
#include "scene/state.h"

#include <diorama/memory.h>

enum { MOST_PARTS = 64, LEAST_PART = 1 << 17 /* corners */ };

typedef struct corner_search {
    const dio_mesh_desc *mesh;
    size_t part_size;
    dio_bounds parts[MOST_PARTS];
} corner_search;

static void search_corners(void *context, size_t begin, size_t end) {
    corner_search *search = context;
    const dio_mesh_desc *mesh = search->mesh;
    dio_vec3 low = mesh->positions[mesh_corner(mesh, begin)], high = low;
    for (size_t i = begin; i < end; i++) {
        dio_vec3 p = mesh->positions[mesh_corner(mesh, i)];
        low = (dio_vec3){MIN(low.x, p.x), MIN(low.y, p.y), MIN(low.z, p.z)};
        high = (dio_vec3){MAX(high.x, p.x), MAX(high.y, p.y), MAX(high.z, p.z)};
    }
    search->parts[begin / search->part_size] = (dio_bounds){widen(low), widen(high)};
}

static dio_bounds corner_bounds(const dio_mesh_desc *mesh) {
    size_t count = mesh_corner_count(mesh);
    corner_search search = {mesh, MAX(DIVIDE_UP(count, MOST_PARTS), LEAST_PART)};
    parallel_for(count, search.part_size, search_corners, &search);
    dio_bounds bounds = EMPTY_BOUNDS;
    for (size_t i = 0; i < DIVIDE_UP(count, search.part_size); i++) {
        bounds_add_point(&bounds, search.parts[i].min);
        bounds_add_point(&bounds, search.parts[i].max);
    }
    return bounds;
}

const dio_bounds *mesh_bounds(dio_scene *scene, uint32_t index) {
    stored_mesh *mesh = &scene->meshes.items[index];
    if (!mesh->bounds_known)
        mesh->bounds =
            mesh->terrain.heights ? terrain_bounds(&mesh->terrain) : corner_bounds(&mesh->desc);
    mesh->bounds_known = true;
    return &mesh->bounds;
}

/* A skinned vertex is a weighted mean of where its joints take it, so their boxes hold it. */
static void add_skinned(dio_bounds *bounds, const stored_mesh *mesh, const stored_rig *rig,
                        uint32_t first_output, dio_bounds offsets, const dio_affine *affine) {
    for (uint32_t joint = 0; joint < mesh->deforms.joint_limit; joint++) {
        const dio_bounds *box = &mesh->deforms.joint_boxes[joint];
        dio_affine output = rig_output(rig, first_output + joint);
        dio_affine bounds_from_mesh = affine_product(affine, &output);
        bounds_add_box(bounds,
                       &(dio_bounds){plus(box->min, offsets.min), plus(box->max, offsets.max)},
                       &bounds_from_mesh);
    }
}

/* Adds a mesh as the rig's `posed` deforms it. The rig is unused if nothing is bound. */
static void add_mesh(dio_scene *scene, dio_bounds *bounds, uint32_t index, const stored_rig *rig,
                     binding bound, const dio_affine *affine) {
    const stored_mesh *mesh = &scene->meshes.items[index];
    bound = binding_for(bound, mesh);
    const float *weights =
        bound.weight_count
            ? rig->posed.values + rig->joint_count * JOINT_FLOATS + bound.first_weight
            : NULL;
    if (bound.output_count) {
        dio_bounds offsets = weights ? morph_offsets(mesh, weights) : (dio_bounds){0};
        add_skinned(bounds, mesh, rig, bound.first_output, offsets, affine);
        return;
    }
    const dio_bounds *rest = mesh_bounds(scene, index);
    dio_bounds box = weights ? morphed_bounds(mesh, rest, weights) : *rest;
    bounds_add_box(bounds, &box, affine);
}

static void add_if_drawn(dio_scene *scene, uint32_t index, dio_bounds *bounds) {
    object_store *objects = &scene->objects;
    uint32_t mesh = objects->states[index].mesh;
    if (!mesh || !object_is_shown(objects, index)) return;
    dio_affine world = object_world(scene, index);
    binding bound = object_role_of(objects, index).bound;
    uint32_t posed = binds(bound) ? object_character(objects, index) : 0;
    if (posed)
        add_mesh(scene, bounds, mesh, character_pose(scene, posed), bound, &world);
    else
        bounds_add_box(bounds, mesh_bounds(scene, mesh), &world);
}

dio_bounds dio_object_bounds(dio_scene *scene, dio_object object) {
    dio_bounds bounds = EMPTY_BOUNDS;
    if (!SCENE_HAS(scene, objects.ids, object)) return bounds;
    properties_refresh(scene);
    const object_store *objects = &scene->objects;
    for (uint32_t at = object.index; at;
         at = tree_next(objects->tree, object.index, at, !objects->states[at].hidden))
        add_if_drawn(scene, at, &bounds);
    return bounds;
}

dio_bounds dio_scene_bounds(dio_scene *scene) {
    dio_bounds bounds = EMPTY_BOUNDS;
    if (!scene) return bounds;
    properties_refresh(scene);
    FOR_EACH_IN(index, &scene->objects.ids.taken) add_if_drawn(scene, index, &bounds);
    billboards_add_bounds(scene, &bounds);
    return bounds;
}

dio_bounds dio_model_bounds(dio_scene *scene, dio_model model) {
    dio_bounds bounds = EMPTY_BOUNDS;
    if (!SCENE_HAS(scene, models.ids, model)) return bounds;
    const stored_model *stored = &scene->models.items[model.index];
    const subject *about = &(subject){scene, "model", stored->desc.name};
    stored_rig *rig = &scene->rigs.items[stored->rig];
    part_place *places = model_place_parts(stored);
    if (!places) return (void)REFUSE_MEMORY(about), bounds;
    if (stored->rig) rig_pose_at_start(rig, NULL);
    for (size_t i = 0; i < stored->parts.count; i++) {
        const model_part *part = &stored->parts.items[i];
        if (!part->has_mesh || places[i].hidden) continue;
        dio_affine joint = places[i].socket ? rig_output(rig, places[i].socket - 1u) : NO_TRANSFORM;
        dio_affine model_from_part = affine_product(&joint, &places[i].affine);
        add_mesh(scene, &bounds, stored->desc.nodes[part->node].mesh.index, rig,
                 stored->roles[part->node].bound, &model_from_part);
    }
    dio_free(places);
    return bounds;
}
