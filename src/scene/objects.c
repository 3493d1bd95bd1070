/* Creating and destroying objects, and their plain properties. */
#include "scene/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

enum { LOOK_AHEAD = 16 }; /* entries of an array call, whose cache misses then overlap */

bool objects_init(object_store *objects) {
    pool_layout layout = {
        .kind = "object",
        .most = DIO_MAX_OBJECTS,
        .columns = {POOL_COLUMN(objects->positions), POOL_COLUMN(objects->rotations),
                    POOL_COLUMN(objects->scales), POOL_COLUMN(objects->states),
                    POOL_COLUMN(objects->tree)},
        .sets = {&objects->parents, &objects->children, &objects->lit, &objects->moved,
                 &objects->toggled, &objects->unsettled, &objects->destroyed, &objects->fresh,
                 &objects->drawn, &objects->followed, &objects->overridden, &objects->deformed,
                 &objects->placed, &objects->anchored, &objects->unsent_transforms,
                 &objects->unsent_sockets, &objects->unanchored},
    };
    if (!pool_init(&objects->ids, &layout)) return false;
    objects->scales[0] = (dio_vec3){1, 1, 1}; /* so that index 0 is the world */
    return branches_init(&objects->branches);
}

static void clear_extras(object_extras *extras) {
    shared_release(extras->camera);
    *extras = (object_extras){0};
}

/* Takes over a shared block, or null. */
static void put_name(object_store *objects, uint32_t index, const char *name) {
    shared_release(objects->names.items[index]);
    objects->names.items[index] = name;
}

void objects_free(object_store *objects) {
    for (size_t i = 0; i < objects->extras.count; i++) clear_extras(&objects->extras.items[i]);
    for (uint32_t i = 0; i < objects->names.count; i++) put_name(objects, i, NULL);
    dio_free(objects->extras.items);
    dio_free((void *)objects->names.items);
    dio_free(objects->roles.items);
    dio_free(objects->overrides.items);
    pool_free(&objects->branches.ids);
    pool_free(&objects->ids);
}

object_extras *object_edit_extras(dio_scene *scene, uint32_t index) {
    subject about = about_object(scene, index);
    bool made = ARRAY_EXTEND(&scene->objects.extras, index + 1) || REFUSE_MEMORY(&about);
    return made ? &scene->objects.extras.items[index] : NULL;
}

bool objects_reserve(const subject *about, object_needs needs) {
    object_store *objects = &about->scene->objects;
    if (!check_room(about, &objects->ids, needs.objects) ||
        !check_room(about, &objects->branches.ids, needs.branches))
        return false;
    size_t limit = pool_limit_after(&objects->ids, needs.objects);
    return (ARRAY_EXTEND(&objects->extras, needs.extras ? limit : 0) &&
            ARRAY_EXTEND(&objects->names, needs.names ? limit : 0) &&
            ARRAY_EXTEND(&objects->roles, needs.roles ? limit : 0)) ||
           REFUSE_MEMORY(about);
}

/* Adds all of an object but its pose. A free index has no links, so only a new one's are cleared.
 */
static ALWAYS_INLINE uint32_t add_unposed(dio_scene *scene, const dio_object_desc *desc) {
    object_store *objects = &scene->objects;
    if (objects->ids.free_count == 0) objects->tree[objects->ids.limit] = (tree_node){0};
    uint32_t index = pool_take(&objects->ids);
    objects->states[index] =
        (object_state){desc->mesh.index, desc->material.index, .hidden = desc->hidden};
    if (desc->parent.index) object_attach(objects, index, desc->parent.index);
    if (desc->name) put_name(objects, index, shared_retain(desc->name));
    if (desc->user) objects->extras.items[index].user = desc->user;
    resource_retain(&scene->meshes.pool, desc->mesh.index);
    resource_retain(&scene->materials.pool, desc->material.index);
    bool simple = desc->mesh.index && !desc->parent.index && !desc->hidden;
    index_set_add(simple ? &objects->fresh : &objects->unsettled, index);
    return index;
}

dio_object object_add(dio_scene *scene, const dio_object_desc *desc, const pose *local) {
    uint32_t index = add_unposed(scene, desc);
    object_store_pose(&scene->objects, index, local);
    return POOL_ID(dio_object, &scene->objects.ids, index);
}

typedef struct new_poses {
    object_store *objects;
    pose shared;
    const dio_transforms *transforms;
    size_t first_entry;
    const uint32_t *indices;
} new_poses;

static void store_new_poses(void *context, size_t begin, size_t end) {
    const new_poses *work = context;
    for (size_t i = begin; i < end; i++) {
        object_prefetch_pose(work->objects, work->indices[MIN(i + LOOK_AHEAD, end - 1)]);
        pose local = pose_of_entry(work->shared, work->transforms, work->first_entry + i);
        object_store_pose(work->objects, work->indices[i], &local);
    }
}

/* Poses are most of the cache misses and page faults, so the crew stores them. */
static void add_many(dio_scene *scene, size_t count, const dio_object_desc *desc,
                     const dio_transforms *transforms, dio_object *out) {
    enum { PART = 8192, GRAIN = 256 };
    uint32_t indices[PART];
    new_poses work = {&scene->objects, POSE_OF(desc), transforms, 0, indices};
    for (size_t part; (part = MIN(count - work.first_entry, PART)); work.first_entry += part) {
        for (size_t i = 0; i < part; i++) {
            uint32_t index = indices[i] = add_unposed(scene, desc);
            if (out) out[work.first_entry + i] = POOL_ID(dio_object, &scene->objects.ids, index);
        }
        crew_run(&scene->workers, part, GRAIN, store_new_poses, &work);
    }
}

static bool check_desc(const subject *about, const dio_object_desc *desc) {
    const dio_scene *scene = about->scene;
    return CHECK_OPTIONAL_ID(about, &scene->meshes.pool.ids, desc->mesh) &&
           CHECK_OPTIONAL_ID(about, &scene->materials.pool.ids, desc->material) &&
           CHECK_OPTIONAL_ID(about, &scene->objects.ids, desc->parent) &&
           check_pose(about, &POSE_OF(desc));
}

bool dio_objects_create(dio_scene *scene, size_t count, const dio_object_desc *shared,
                        const dio_transforms *transforms, dio_object *out) {
    dio_object_desc desc = shared ? *shared : (dio_object_desc){0};
    const subject *about = &(subject){scene, "new object", desc.name};
    if (!scene || !check_desc(about, &desc)) return false;
    object_needs needs = {count, branches_needed(&scene->objects, desc.parent.index),
                          .extras = desc.user, .names = desc.name};
    if (!objects_reserve(about, needs) || !check_transforms(scene, count, transforms)) return false;
    desc.name = shared_text(about->name);
    if (about->name && !desc.name) return REFUSE_MEMORY(about);
    add_many(scene, count, &desc, transforms, out);
    shared_release(desc.name);
    return true;
}

dio_object dio_object_create(dio_scene *scene, const dio_object_desc *desc) {
    dio_object object = {0};
    dio_objects_create(scene, 1, desc, NULL, &object);
    return object;
}

static void drop_branch(object_store *objects, uint32_t index) {
    object_forget_world(objects, index);
    pool_remove(&objects->branches.ids, objects->states[index].branch);
    index_set_remove(&objects->parents, index);
}

static void clear_role(dio_scene *scene, object_role *role) {
    if (role->character) character_destroy(scene, role->character);
    variants_release(scene, role->variants);
    *role = (object_role){0};
}

static void destroy_detached(dio_scene *scene, uint32_t index) {
    object_store *objects = &scene->objects;
    object_state *state = &objects->states[index];
    if (index < objects->extras.count) {
        lights_destroy_carried(scene, index);
        billboards_destroy_followers(scene, index);
        clear_extras(&objects->extras.items[index]);
    }
    if (index < objects->names.count) put_name(objects, index, NULL);
    if (index < objects->roles.count) clear_role(scene, &objects->roles.items[index]);
    if (object_own_override(objects, index)) override_clear(scene, index, DIO_FIELD_ALL);
    if (state->socket) object_set_socket(objects, index, 0);
    if (state->branch) drop_branch(objects, index);
    if (!resource_leave_to_others(&scene->meshes.pool, state->mesh))
        mesh_release(scene, state->mesh);
    if (!resource_leave_to_others(&scene->materials.pool, state->material))
        material_release(scene, state->material);
    *state = (object_state){0};
    index_set_add(&objects->destroyed, index);
    pool_remove(&objects->ids, index);
}

static void destroy_subtree(dio_scene *scene, uint32_t root) {
    object_store *objects = &scene->objects;
    if (!objects->states[root].branch && !index_set_has(&objects->children, root)) {
        destroy_detached(scene, root); /* with no cache miss on its links */
        return;
    }
    for (uint32_t cursor = root, leaf; (leaf = tree_pluck(objects->tree, root, &cursor));) {
        index_set_remove(&objects->children, leaf);
        destroy_detached(scene, leaf);
    }
}

bool dio_object_destroy(dio_scene *scene, dio_object object) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    destroy_subtree(scene, object.index);
    return true;
}

bool dio_objects_destroy(dio_scene *scene, size_t count, const dio_object *objects) {
    if (!check_objects(scene, count, objects)) return false;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&scene->objects.states[objects[MIN(i + LOOK_AHEAD, count - 1)].index],
                           1);
        if (dio_object_exists(scene, objects[i])) destroy_subtree(scene, objects[i].index);
    }
    return true;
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
        .hidden = state.hidden,
        .name = object_name(objects, object.index),
        .user = object_extras_of(objects, object.index).user,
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

bool dio_objects_set_material(dio_scene *scene, size_t count, const dio_object *objects,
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
    put_name(&scene->objects, object.index, copy);
    return true;
}

bool dio_object_set_user(dio_scene *scene, dio_object object, void *user) {
    if (!SCENE_HAS(scene, objects.ids, object)) return false;
    object_extras *extras = object_edit_extras(scene, object.index);
    if (extras) extras->user = user;
    return extras != NULL;
}
