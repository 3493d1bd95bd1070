/* The store of objects, and their plain properties. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

bool objects_init(object_store *objects) {
    pool_layout layout = {
        .kind = "object",
        .most = DIO_MAX_OBJECTS,
        .columns = {POOL_COLUMN(objects->positions), POOL_COLUMN(objects->rotations),
                    POOL_COLUMN(objects->scales), POOL_COLUMN(objects->states),
                    POOL_COLUMN(objects->tree)},
        .sets = {&objects->parents, &objects->children, &objects->carriers, &objects->moved,
                 &objects->toggled, &objects->unsettled, &objects->destroyed, &objects->fresh,
                 &objects->drawn, &objects->followed, &objects->overridden, &objects->deformed,
                 &objects->placed, &objects->anchored, &objects->unsent_transforms,
                 &objects->unsent_sockets, &objects->unanchored, &objects->showing_targets,
                 &objects->in_snapshot},
    };
    if (!pool_init(&objects->ids, &layout)) return false;
    objects->scales[0] = (dio_vec3){1, 1, 1}; /* so that index 0 is the world */
    return branches_init(&objects->branches);
}

void object_put_name(object_store *objects, uint32_t index, const char *name) {
    object_names_rename(&objects->by_name, index, objects->names.items[index], name);
    shared_release(objects->names.items[index]);
    objects->names.items[index] = name;
}

void objects_free(object_store *objects) {
    object_names_free(&objects->by_name);
    for (size_t i = 0; i < objects->extras.count; i++)
        shared_release(objects->extras.items[i].camera);
    for (uint32_t i = 0; i < objects->names.count; i++) object_put_name(objects, i, NULL);
    dio_free(objects->extras.items);
    dio_free((void *)objects->names.items);
    dio_free(objects->roles.items);
    dio_free(objects->overrides.items);
    dio_free(objects->visibilities.items);
    pool_free(&objects->branches.ids);
    pool_free(&objects->ids);
}

object_extras *object_edit_extras(dio_scene *scene, uint32_t index) {
    subject about = about_object(scene, index);
    bool made = ARRAY_EXTEND(&scene->objects.extras, index + 1) || REFUSE_MEMORY(&about);
    return made ? &scene->objects.extras.items[index] : NULL;
}

bool dio_object_exists(const dio_scene *scene, dio_object object) {
    return scene && POOL_HAS(&scene->objects.ids, object);
}

dio_object dio_object_at(const dio_scene *scene, uint32_t index) {
    if (!scene || index >= scene->objects.ids.limit) return (dio_object){0};
    dio_object object = POOL_ID(dio_object, &scene->objects.ids, index);
    return dio_object_exists(scene, object) ? object : (dio_object){0};
}

bool dio_object_get(dio_scene *scene, dio_object object, dio_object_desc *out) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    if (!CHECK_GIVEN(&about, out, "out")) return false;
    const object_store *objects = &scene->objects;
    object_state state = objects->states[object.index];
    *out = (dio_object_desc){
        .mesh = POOL_ID(dio_mesh, &scene->meshes.pool.ids, state.mesh),
        .material = POOL_ID(dio_material, &scene->materials.pool.ids, state.material),
        .parent = POOL_ID(dio_object, &objects->ids, objects->tree[object.index].parent),
        .position = objects->positions[object.index],
        .rotation = quat_normalized(objects->rotations[object.index]),
        .scale = objects->scales[object.index],
        .hidden = state.hidden & HIDDEN_BY_PROGRAM,
        .name = object_name(objects, object.index),
        .user = object_extras_of(objects, object.index).user,
        .world = object_own_visibility(objects, object.index).world,
        .layers = object_own_visibility(objects, object.index).layers,
    };
    return true;
}

bool dio_object_set_mesh(dio_scene *scene, dio_object object, dio_mesh mesh) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    if (!CHECK_OPTIONAL_ID(&about, &scene->meshes.pool.ids, mesh)) return false;
    object_state *state = &scene->objects.states[object.index];
    if (state->mesh == mesh.index) return true;
    resource_retain(&scene->meshes.pool, mesh.index);
    mesh_release(scene, state->mesh);
    state->mesh = mesh.index;
    object_mark_look_changed(&scene->objects, object.index);
    index_set_add(&scene->objects.unsettled, object.index);
    return true;
}

void object_set_material(dio_scene *scene, uint32_t index, uint32_t material) {
    object_state *state = &scene->objects.states[index];
    if (state->material == material) return;
    resource_retain(&scene->materials.pool, material);
    material_release(scene, state->material);
    state->material = material;
    object_mark_look_changed(&scene->objects, index);
}

bool dio_object_set_material(dio_scene *scene, dio_object object, dio_material material) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    if (!CHECK_OPTIONAL_ID(&about, &scene->materials.pool.ids, material)) return false;
    object_set_material(scene, object.index, material.index);
    return true;
}

bool dio_object_set_material_many(dio_scene *scene, size_t count, const dio_object *objects,
                                  dio_material material) {
    if (!check_objects(scene, count, objects) ||
        !CHECK_OPTIONAL_ID(&(subject){scene}, &scene->materials.pool.ids, material))
        return false;
    for (size_t i = 0; i < count; i++) object_set_material(scene, objects[i].index, material.index);
    return true;
}

bool dio_object_set_name(dio_scene *scene, dio_object object, const char *name) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    subject about = about_object(scene, object.index);
    if (!ARRAY_EXTEND(&scene->objects.names, object.index + 1)) return REFUSE_MEMORY(&about);
    const char *copy = shared_text(name);
    if (name && !copy) return REFUSE_MEMORY(&about);
    object_put_name(&scene->objects, object.index, copy);
    return true;
}

bool dio_object_set_user(dio_scene *scene, dio_object object, void *user) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    object_extras *extras = object_edit_extras(scene, object.index);
    if (extras) extras->user = user;
    return extras != NULL;
}
