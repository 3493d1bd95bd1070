/* Creating, reading and destroying models. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

bool models_init(model_store *models) {
    return pool_init(&models->ids,
                     &(pool_layout){"model", .columns = {POOL_COLUMN(models->items)}});
}

static void free_model(stored_model *model) {
    for (size_t i = 0; i < model->blocks.count; i++) shared_release(model->blocks.items[i]);
    dio_free((void *)model->blocks.items);
    dio_free(model->parts.items);
}

void models_free(model_store *models) {
    FOR_EACH_IN(index, &models->ids.taken) free_model(&models->items[index]);
    pool_free(&models->ids);
}

void *model_allocate(stored_model *model, size_t size) {
    void *block = shared_zeroed(size);
    if (block && ARRAY_PUSH(&model->blocks, block)) return block;
    shared_release(block);
    return NULL;
}

/* Copies a descriptor's blocks, and remembers if memory ran out. */
typedef struct copier {
    stored_model *model;
    bool failed;
} copier;

static void *copy(copier *work, const void *data, size_t size) {
    if (!data || size == 0) return NULL;
    void *block = model_allocate(work->model, size);
    work->failed |= !block;
    return block ? memcpy(block, data, size) : NULL;
}

#define COPY(work, items, count) copy(work, (const void *)(items), (count) * sizeof *(items))

static const char *copy_text(copier *work, const char *text) {
    return text ? COPY(work, text, strlen(text) + 1) : NULL;
}

static void copy_nodes(copier *work, const dio_scene *scene, dio_model_desc *desc) {
    dio_model_node *nodes = COPY(work, desc->nodes, desc->node_count);
    for (dio_model_node *node = nodes; nodes && node < nodes + desc->node_count; node++) {
        size_t target_count = scene->meshes.items[node->mesh.index].desc.target_count;
        node->name = copy_text(work, node->name);
        node->camera = COPY(work, node->camera, 1);
        node->light = COPY(work, node->light, 1);
        node->morph_weights = COPY(work, node->morph_weights, target_count);
        node->variant_materials = COPY(work, node->variant_materials, desc->variant_count);
    }
    desc->nodes = nodes;
}

static void copy_skins(copier *work, dio_model_desc *desc) {
    dio_skin *skins = COPY(work, desc->skins, desc->skin_count);
    for (dio_skin *skin = skins; skins && skin < skins + desc->skin_count; skin++) {
        skin->joints = COPY(work, skin->joints, skin->joint_count);
        skin->inverse_binds = COPY(work, skin->inverse_binds, skin->joint_count);
    }
    desc->skins = skins;
}

/* Leaves out the clips. */
static bool copy_desc(const dio_scene *scene, const dio_model_desc *given, stored_model *model) {
    copier work = {model};
    dio_model_desc *desc = &model->desc;
    *desc = *given;
    desc->name = copy_text(&work, given->name);
    desc->clip_count = 0;
    desc->clips = NULL;
    copy_nodes(&work, scene, desc);
    copy_skins(&work, desc);
    const char **variants = COPY(&work, desc->variants, desc->variant_count);
    for (size_t i = 0; variants && i < desc->variant_count; i++)
        variants[i] = copy_text(&work, variants[i]);
    desc->variants = variants;
    return !work.failed;
}

static bool build_model(const subject *about, const dio_model_desc *given, stored_model *model) {
    dio_scene *scene = about->scene;
    return (copy_desc(scene, given, model) || REFUSE_MEMORY(about)) &&
           model_build_rig(about, model, given) &&
           ((model_plan_parts(model) && model_measure_rig(scene, model)) || REFUSE_MEMORY(about)) &&
           model_add_clips(about, model, given->clips, given->clip_count, false) &&
           variants_create(about, &model->desc, &model->variants);
}

static void discard_model(dio_scene *scene, stored_model *model) {
    rig_release(scene, model->rig);
    variants_release(scene, model->variants);
    free_model(model);
}

dio_model dio_model_create(dio_scene *scene, const dio_model_desc *desc) {
    dio_model_desc given = desc ? *desc : (dio_model_desc){0};
    const subject *about = &(subject){scene, "model", given.name};
    if (!scene || !check_model(about, &given) || !check_room(about, &scene->models.ids, 1))
        return (dio_model){0};
    stored_model model = {0};
    if (!build_model(about, &given, &model)) return discard_model(scene, &model), (dio_model){0};
    for (size_t i = 0; i < given.node_count; i++) {
        uint32_t mesh = given.nodes[i].mesh.index;
        if (scene->meshes.items[mesh].is_borrowed) model.borrowed_mesh = mesh;
        resource_retain(&scene->meshes.pool, mesh);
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

/* Parts that nodes share, or that the program destroyed first, are stale by now. */
static void destroy_material(dio_scene *scene, dio_material material) {
    material_destroy_textures(scene, material.index);
    if (POOL_HAS(&scene->materials.pool.ids, material)) dio_material_destroy(scene, material);
}

static void destroy_parts(dio_scene *scene, const dio_model_node *node, size_t variant_count) {
    destroy_material(scene, node->material);
    for (size_t i = 0; node->variant_materials && i < variant_count; i++)
        destroy_material(scene, node->variant_materials[i]);
    if (POOL_HAS(&scene->meshes.pool.ids, node->mesh)) dio_mesh_destroy(scene, node->mesh);
}

bool dio_model_destroy(dio_scene *scene, dio_model model) {
    if (!SCENE_HAS(scene, models.ids, model)) return false;
    stored_model *stored = &scene->models.items[model.index];
    for (size_t i = 0; i < stored->desc.node_count; i++) {
        const dio_model_node *node = &stored->desc.nodes[i];
        if (stored->desc.owns_parts) destroy_parts(scene, node, stored->desc.variant_count);
        mesh_release(scene, node->mesh.index);
        material_release(scene, node->material.index);
    }
    discard_model(scene, stored);
    pool_remove(&scene->models.ids, model.index);
    return true;
}
