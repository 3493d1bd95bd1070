/* Making objects from models. Everything is reserved first, so no copy is left half made. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

static void add_fittings(dio_scene *scene, const stored_model *model, const dio_model_node *node,
                         dio_object object) {
    if (node->camera)
        scene->objects.extras.items[object.index].camera = shared_retain(node->camera);
    if (node->light) {
        dio_light_desc light = *node->light;
        light.parent = object;
        uint32_t index = light_add(scene, &light).index;
        scene->lights.shown_with[index] = model->borrowed_mesh;
    }
}

/* `desc` gives the parent, the user data, and perhaps a name in place of the node's. */
static dio_object add_part(dio_scene *scene, const stored_model *model, const model_part *part,
                           dio_object_desc desc, const pose *local) {
    object_store *objects = &scene->objects;
    const dio_model_node *node = &model->desc.nodes[part->node];
    if (part->has_mesh) desc.mesh = node->mesh;
    desc.material = node->material;
    desc.hidden = part->hidden != 0;
    if (!desc.name) desc.name = node->name;
    dio_object object = object_add(scene, &desc, local);
    objects->states[object.index].hidden = part->hidden;
    objects->states[object.index].is_part = !model->single;
    object_set_socket(objects, object.index, part->socket);
    if (model->needs.roles)
        objects->roles.items[object.index] =
            (object_role){.node = part->node + 1,
                          .bound = part->has_mesh ? model->roles[part->node].bound : (binding){0}};
    if (part->has_fittings) add_fittings(scene, model, node, object);
    return object;
}

/* `made` has room for the root and each part. */
static dio_object add_objects(dio_scene *scene, const stored_model *model,
                              const dio_object_desc *root, const pose *local, dio_object *made) {
    if (model->single) return add_part(scene, model, model->parts.items, *root, local);
    made[0] = object_add(scene, root, local);
    for (size_t i = 0; i < model->parts.count; i++) {
        const model_part *part = &model->parts.items[i];
        pose own = part_pose(model, part);
        made[i + 1] =
            add_part(scene, model, part, (dio_object_desc){.parent = made[part->parent]}, &own);
    }
    return made[0];
}

static void give_role(dio_scene *scene, const stored_model *model, uint32_t root) {
    object_role *role = &scene->objects.roles.items[root];
    if (model->rig) role->character = character_add(scene, model->rig, root);
    index_set_add(&scene->objects.unsettled, root);
    role->variants = model->variants;
    resource_retain(&scene->variants.pool, model->variants);
}

static bool reserve_copies(const subject *about, const stored_model *model, size_t count,
                           const dio_spawn_desc *desc) {
    dio_scene *scene = about->scene;
    size_t copies = MIN(count, DIO_MAX_OBJECTS + 1); /* still too many, but cannot overflow */
    object_needs needs = {
        .objects = copies * model->needs.objects,
        .branches =
            copies * model->needs.branches + branches_needed(&scene->objects, desc->parent.index),
        .extras = model->needs.extras || desc->user,
        .names = model->needs.names || desc->name,
        .roles = model->needs.roles,
    };
    return check_socket_depth(about, desc->parent.index, model->has_sockets) &&
           objects_reserve(about, needs) &&
           check_room(about, &scene->characters.ids, model->rig ? copies : 0) &&
           check_room(about, &scene->lights.ids, copies * model->light_count);
}

bool dio_spawn_many(dio_scene *scene, dio_model model, size_t count, const dio_spawn_desc *shared,
                    const dio_transform_arrays *transforms, dio_object *out) {
    if (!SCENE_HAS(scene, models.ids, model)) return false;
    const stored_model *stored = &scene->models.items[model.index];
    const subject *about = &(subject){scene, "model", stored->desc.name};
    dio_spawn_desc desc = shared ? *shared : (dio_spawn_desc){0};
    pose shared_pose = POSE_OF(&desc);
    if (!CHECK_OPTIONAL_ID(about, &scene->objects.ids, desc.parent) ||
        !check_pose(about, &shared_pose) || !reserve_copies(about, stored, count, &desc) ||
        !check_transforms(scene, count, transforms))
        return false;

    dio_object_desc root = {
        .parent = desc.parent, .name = shared_text(desc.name), .user = desc.user};
    dio_object *made = dio_calloc(stored->parts.count + 1, sizeof *made);
    bool ready = made && (root.name || !desc.name);
    for (size_t i = 0; ready && i < count; i++) {
        pose local = pose_of_entry(shared_pose, transforms, i);
        dio_object copy = add_objects(scene, stored, &root, &local, made);
        if (stored->needs.roles) give_role(scene, stored, copy.index);
        if (out) out[i] = copy;
    }
    dio_free(made);
    shared_release(root.name);
    return ready || REFUSE_MEMORY(about);
}

dio_object dio_spawn(dio_scene *scene, dio_model model, const dio_spawn_desc *desc) {
    dio_object root = {0};
    dio_spawn_many(scene, model, 1, desc, NULL, &root);
    return root;
}
