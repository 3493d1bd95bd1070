/* Checking and storing models. */
#include "scene/shared.h"
#include "scene/state.h"

#include <stdlib.h>

bool models_init(model_store *models) {
    return pool_init(&models->ids,
                     &(pool_layout){"model", .columns = {POOL_COLUMN(models->items)}});
}

static void free_copy(const dio_model_desc *copy) {
    for (size_t i = 0; i < copy->node_count; i++) {
        shared_release(copy->nodes[i].name);
        shared_release(copy->nodes[i].camera);
        shared_release(copy->nodes[i].light);
    }
    free((void *)copy->nodes);
    shared_release(copy->name);
}

void models_free(model_store *models) {
    FOR_EACH_IN(index, &models->ids.taken) free_copy(&models->items[index].desc);
    pool_free(&models->ids);
}

static bool check_node(const subject *about, const dio_model_node *node) {
    const dio_scene *scene = about->scene;
    if (node->parent > about->position)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "its parent, node %u, does not come before it",
                      node->parent - 1);
    return check_pose(about, &POSE_OF(node)) &&
           CHECK_OPTIONAL_ID(about, &scene->meshes.pool.ids, node->mesh) &&
           CHECK_OPTIONAL_ID(about, &scene->materials.pool.ids, node->material) &&
           (!node->camera || check_camera(about, node->camera)) &&
           (!node->light || check_light(about, node->light));
}

static bool check_model(const subject *about, const dio_model_desc *desc) {
    if (desc->node_count >= DIO_MAX_OBJECTS)
        return REFUSE(about, DIO_ERROR_LIMIT, "%zu nodes are more than the limit of %u",
                      desc->node_count, DIO_MAX_OBJECTS - 1);
    if (desc->node_count > 0 && !CHECK_GIVEN(about, desc->nodes, "the array of nodes"))
        return false;
    for (size_t i = 0; i < desc->node_count; i++)
        if (!check_node(&(subject){about->scene, about->kind, about->name, "node", i},
                        &desc->nodes[i]))
            return false;
    return true;
}

/* The copy can be freed even if memory runs out. */
static bool copy_node(const dio_model_node *node, dio_model_node *copy) {
    *copy = *node;
    copy->name = shared_text(node->name);
    copy->camera = shared_copy(node->camera, sizeof *node->camera);
    copy->light = shared_copy(node->light, sizeof *node->light);
    return (copy->name || !node->name) && (copy->camera || !node->camera) &&
           (copy->light || !node->light);
}

static bool copy_desc(const dio_model_desc *desc, dio_model_desc *copy) {
    dio_model_node *nodes = calloc(desc->node_count + 1, sizeof *nodes);
    *copy = (dio_model_desc){shared_text(desc->name), 0, nodes, desc->owns_parts};
    bool copied = nodes && (copy->name || !desc->name);
    for (size_t i = 0; copied && i < desc->node_count; i++, copy->node_count++)
        copied = copy_node(&desc->nodes[i], &nodes[i]);
    if (!copied) free_copy(copy);
    return copied;
}

bool model_is_single(const dio_model_desc *desc) {
    if (desc->node_count != 1) return false;
    pose local = POSE_OF(desc->nodes);
    return is_zero(local.position) &&
           is_zero((dio_point){local.rotation.x, local.rotation.y, local.rotation.z}) &&
           is_zero(minus(widen(local.scale), (dio_point){1, 1, 1}));
}

static bool count_needs(const dio_model_desc *desc, stored_model *model) {
    bool *is_parent = calloc(desc->node_count + 1, sizeof *is_parent);
    if (!is_parent) return false;
    *model = (stored_model){.needs.objects = desc->node_count + !model_is_single(desc)};
    for (size_t i = 0; i < desc->node_count; i++) {
        const dio_model_node *node = &desc->nodes[i];
        model->needs.branches += model->needs.objects > 1 && !is_parent[node->parent];
        model->needs.extras |= node->name || node->camera || node->light;
        model->light_count += node->light != NULL;
        is_parent[node->parent] = true;
    }
    free(is_parent);
    return true;
}

static bool build_model(const subject *about, const dio_model_desc *desc, stored_model *model) {
    return check_model(about, desc) && check_room(about, &about->scene->models.ids, 1) &&
           ((count_needs(desc, model) && copy_desc(desc, &model->desc)) || REFUSE_MEMORY(about));
}

dio_model dio_model_create(dio_scene *scene, const dio_model_desc *desc) {
    dio_model_desc given = desc ? *desc : (dio_model_desc){0};
    stored_model model;
    if (!scene || !build_model(&(subject){scene, "model", given.name}, &given, &model))
        return (dio_model){0};
    for (size_t i = 0; i < given.node_count; i++) {
        resource_retain(&scene->meshes.pool, given.nodes[i].mesh.index);
        resource_retain(&scene->materials.pool, given.nodes[i].material.index);
    }
    uint32_t index = pool_take(&scene->models.ids);
    scene->models.items[index] = model;
    return POOL_ID(dio_model, &scene->models.ids, index);
}

bool dio_model_get(dio_scene *scene, dio_model model, dio_model_desc *out) {
    const subject *about = &(subject){scene, "model"};
    if (!SCENE_HAS(scene, models.ids, model) || !CHECK_GIVEN(about, out, "out")) return false;
    *out = scene->models.items[model.index].desc;
    return true;
}

dio_bounds dio_model_bounds(dio_scene *scene, dio_model model) {
    dio_bounds bounds = EMPTY_BOUNDS;
    if (!SCENE_HAS(scene, models.ids, model)) return bounds;
    const dio_model_desc *desc = &scene->models.items[model.index].desc;
    const subject *about = &(subject){scene, "model", desc->name};
    branch *placed = calloc(desc->node_count + 1, sizeof *placed);
    if (!placed) return (void)REFUSE_MEMORY(about), bounds;
    placed[0] = *object_branch(&scene->objects, 0);
    for (size_t i = 0; i < desc->node_count; i++) {
        const dio_model_node *node = &desc->nodes[i];
        if (node->hidden || !placed[node->parent].shown) continue;
        placed[i + 1] =
            (branch){affine_child(&placed[node->parent].world, &POSE_OF(node)), .shown = true};
        bounds_add_box(&bounds, mesh_bounds(scene, node->mesh.index), &placed[i + 1].world);
    }
    free(placed);
    return bounds;
}

/* Parts that nodes share, or that the program destroyed first, are stale by now. */
static void destroy_parts(dio_scene *scene, const dio_model_node *node) {
    material_destroy_textures(scene, node->material.index);
    if (POOL_HAS(&scene->materials.pool.ids, node->material))
        dio_material_destroy(scene, node->material);
    if (POOL_HAS(&scene->meshes.pool.ids, node->mesh)) dio_mesh_destroy(scene, node->mesh);
}

bool dio_model_destroy(dio_scene *scene, dio_model model) {
    if (!SCENE_HAS(scene, models.ids, model)) return false;
    const dio_model_desc *desc = &scene->models.items[model.index].desc;
    for (const dio_model_node *node = desc->nodes; node < desc->nodes + desc->node_count; node++) {
        if (desc->owns_parts) destroy_parts(scene, node);
        mesh_release(scene, node->mesh.index);
        material_release(scene, node->material.index);
    }
    free_copy(desc);
    pool_retire(&scene->models.ids, model.index);
    pool_recycle(&scene->models.ids, model.index);
    return true;
}
