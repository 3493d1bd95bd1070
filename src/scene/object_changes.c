/* From edits of objects to the records of a packet. */
#include "scene/state.h"

/* A descendant that is marked already has its own turn, so no subtree is walked twice. One that is
 * hidden does not care what happens above it. */
static void spread_to_descendants(const object_store *objects, index_set *marked) {
    FOR_EACH_IN_BOTH(root, marked, &objects->parents) {
        for (uint32_t at = objects->tree[root].first_child; at;) {
            bool reached = !objects->states[at].hidden && !index_set_has(marked, at);
            if (reached) index_set_add(marked, at);
            at = tree_next(objects->tree, root, at, reached);
        }
    }
}

static void spread(dio_scene *scene, index_set *marked, index_set *destination) {
    spread_to_descendants(&scene->objects, marked);
    FOR_EACH_IN_BOTH(index, marked, &scene->objects.lit) lights_mark_changed(scene, index);
    index_set_move_to(marked, destination);
}

static void settle_drawn(object_store *objects, uint32_t index, bool drawn) {
    if (drawn == index_set_has(&objects->drawn, index)) return;
    index_set_put(&objects->drawn, index, drawn);
    index_set_add(&objects->ids.changed, index);
    index_set_add(&objects->unsent_transforms, index);
}

static void settle_followed(dio_scene *scene, uint32_t index, bool followed) {
    object_store *objects = &scene->objects;
    if (followed == index_set_has(&objects->followed, index)) return;
    index_set_put(&objects->followed, index, followed);
    billboards_mark_followers(scene, index);
    if (followed) index_set_add(&objects->unsent_transforms, index);
}

static void settle(dio_scene *scene, uint32_t index) {
    object_store *objects = &scene->objects;
    bool has_mesh = objects->states[index].mesh != 0;
    bool has_followers = object_extras_of(objects, index).first_billboard != 0;
    bool placed = (has_mesh || has_followers) && object_is_shown(objects, index);
    index_set_put(&objects->placed, index, placed);
    settle_drawn(objects, index, placed && has_mesh);
    settle_followed(scene, index, placed && has_followers);
}

void objects_settle(dio_scene *scene) {
    object_store *objects = &scene->objects;
    spread(scene, &objects->moved, &objects->unsent_transforms);
    spread(scene, &objects->toggled, &objects->unsettled);
    FOR_EACH_IN(index, &objects->unsettled) settle(scene, index);
    index_set_clear(&objects->unsettled);
    index_set_keep_only(&objects->unsent_transforms, &objects->placed);
}

static dio_packet_object object_record(const object_store *objects, uint32_t index) {
    object_state state =
        index_set_has(&objects->drawn, index) ? objects->states[index] : (object_state){0};
    return (dio_packet_object){index, pool_generation(&objects->ids, index), state.mesh,
                               state.material};
}

static void write_objects(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    dio_packet_object *records = (dio_packet_object *)work->records + rank;
    for (size_t i = 0; i < count; i++) records[i] = object_record(work->store, indices[i]);
}

dio_section objects_write(object_store *objects, packet_writer *writer) {
    const index_set *indices = writer->snapshot ? &objects->drawn : &objects->ids.changed;
    return packet_write_set(writer, indices, sizeof(dio_packet_object), write_objects, objects);
}

static void write_root(const object_store *objects, uint32_t index, dio_packet_transform *record) {
    record->origin = objects->positions[index];
    pose_axes(objects->rotations[index], objects->scales[index], record->axes);
    record->index = index;
}

static void write_child(object_store *objects, uint32_t index, dio_packet_transform *record) {
    dio_affine world = object_world(objects, index);
    *record =
        (dio_packet_transform){world.origin, {world.axes[0], world.axes[1], world.axes[2]}, index};
}

static void write_transforms(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    object_store *objects = work->store;
    dio_packet_transform *records = (dio_packet_transform *)work->records + rank;
    bool sparse = indices[count - 1] - indices[0] >= 4 * count; /* a dense run fetches itself */
    for (size_t i = 0; sparse && i < count; i++) {
        __builtin_prefetch(&objects->positions[indices[i]]);
        __builtin_prefetch(&objects->rotations[indices[i]]);
        __builtin_prefetch(&objects->scales[indices[i]]);
    }
    for (size_t i = 0; i < count; i++) {
        if (index_set_has(&objects->children, indices[i]))
            write_child(objects, indices[i], &records[i]);
        else
            write_root(objects, indices[i], &records[i]);
    }
}

dio_section objects_write_transforms(object_store *objects, packet_writer *writer) {
    const index_set *indices = writer->snapshot ? &objects->placed : &objects->unsent_transforms;
    /* With every parent known, the threads only read. */
    FOR_EACH_IN_BOTH(index, indices, &objects->children) {
        object_branch(objects, objects->tree[index].parent);
    }
    return packet_write_set(writer, indices, sizeof(dio_packet_transform), write_transforms,
                            objects);
}
