/* Creating and destroying objects, one at a time or by the million. */
#include "base/parallel.h"
#include "packet/values.h"
#include "scene/containers/shared.h"
#include "scene/state.h"

enum { LOOK_AHEAD = 16 }; /* entries of an array call, whose cache misses then overlap */

bool objects_reserve(const subject *about, object_needs needs) {
    object_store *objects = &about->scene->objects;
    if (!check_room(about, &objects->ids, needs.objects) ||
        !check_room(about, &objects->branches.ids, needs.branches))
        return false;
    size_t limit = pool_limit_after(&objects->ids, needs.objects);
    return (ARRAY_EXTEND(&objects->extras, needs.extras ? limit : 0) &&
            ARRAY_EXTEND(&objects->names, needs.names ? limit : 0) &&
            ARRAY_EXTEND(&objects->roles, needs.roles ? limit : 0) &&
            ARRAY_EXTEND(&objects->visibilities, needs.visibilities ? limit : 0)) ||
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
    if (desc->name) object_put_name(objects, index, shared_retain(desc->name));
    if (desc->user) objects->extras.items[index].user = desc->user;
    if (desc->world | desc->layers)
        objects->visibilities.items[index] = (object_visibility){desc->world, desc->layers};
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
    const dio_transform_arrays *transforms;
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

/* Poses are most of the cache misses and page faults, so the thread pool stores them. */
static void add_many(dio_scene *scene, size_t count, const dio_object_desc *desc,
                     const dio_transform_arrays *transforms, dio_object *out) {
    enum { PART = 8192, GRAIN = 256 };
    uint32_t indices[PART];
    new_poses work = {&scene->objects, POSE_OF(desc), transforms, 0, indices};
    for (size_t part; (part = MIN(count - work.first_entry, PART)); work.first_entry += part) {
        for (size_t i = 0; i < part; i++) {
            uint32_t index = indices[i] = add_unposed(scene, desc);
            if (out) out[work.first_entry + i] = POOL_ID(dio_object, &scene->objects.ids, index);
        }
        parallel_for_fine(part, GRAIN, store_new_poses, &work);
    }
}

static bool check_desc(const subject *about, const dio_object_desc *desc) {
    const dio_scene *scene = about->scene;
    return CHECK_OPTIONAL_ID(about, &scene->meshes.pool.ids, desc->mesh) &&
           CHECK_OPTIONAL_ID(about, &scene->materials.pool.ids, desc->material) &&
           CHECK_OPTIONAL_ID(about, &scene->objects.ids, desc->parent) &&
           check_pose(about, &POSE_OF(desc)) && check_world(about, desc->world);
}

bool dio_object_create_many(dio_scene *scene, size_t count, const dio_object_desc *shared,
                            const dio_transform_arrays *transforms, dio_object *out) {
    dio_object_desc desc = shared ? *shared : (dio_object_desc){0};
    const subject *about = &(subject){scene, "new object", desc.name};
    if (!scene || !check_desc(about, &desc)) return false;
    object_needs needs = {count, branches_needed(&scene->objects, desc.parent.index),
                          .extras = desc.user, .names = desc.name,
                          .visibilities = desc.world || desc.layers};
    if (!objects_reserve(about, needs) || !check_transforms(scene, count, transforms)) return false;
    desc.name = shared_text(about->name);
    if (about->name && !desc.name) return REFUSE_MEMORY(about);
    add_many(scene, count, &desc, transforms, out);
    shared_release(desc.name);
    return true;
}

dio_object dio_object_create(dio_scene *scene, const dio_object_desc *desc) {
    dio_object object = {0};
    dio_object_create_many(scene, 1, desc, NULL, &object);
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
        carried_destroy_all(scene, index);
        billboards_destroy_followers(scene, index);
        shared_release(objects->extras.items[index].camera);
        objects->extras.items[index] = (object_extras){0};
    }
    if (index < objects->names.count) object_put_name(objects, index, NULL);
    if (index < objects->visibilities.count)
        objects->visibilities.items[index] = (object_visibility){0};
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

bool dio_object_destroy_many(dio_scene *scene, size_t count, const dio_object *objects) {
    if (!check_objects(scene, count, objects)) return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t soon = objects[MIN(i + LOOK_AHEAD, count - 1)].index;
        __builtin_prefetch(&scene->objects.states[soon], 1);
        if (POOL_HAS(&scene->objects.ids, objects[i])) destroy_subtree(scene, objects[i].index);
    }
    return true;
}
