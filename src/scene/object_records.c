/* The records of settled objects. */
#include "scene/state.h"

/* With every parent known, the threads only read. */
static void learn_parents(object_store *objects, const index_set *indices) {
    FOR_EACH_IN_BOTH(index, indices, &objects->children) {
        object_branch(objects, objects->tree[index].parent);
    }
}

static void add_binding(const dio_scene *scene, dio_packet_object *record) {
    const object_role *role = &scene->objects.roles.items[record->index];
    binding bound = binding_for(role->bound, &scene->meshes.items[record->mesh]);
    if (binds(bound)) record->pose = role->pose;
    if (bound.output_count) record->first_output = bound.first_output;
    if (bound.weight_count) record->first_weight = bound.first_weight;
}

static dio_packet_object object_record(dio_scene *scene, uint32_t index) {
    object_store *objects = &scene->objects;
    object_state state =
        index_set_has(&objects->drawn, index) ? objects->states[index] : (object_state){0};
    dio_packet_object record = {
        index,          pool_generation(&objects->ids, index), state.mesh,
        state.material, .first_output = DIO_NOT_BOUND,         .first_weight = DIO_NOT_BOUND};
    if (index_set_has(&objects->overridden, index))
        record.overrides = object_lineage(objects, index).overrides;
    if (index_set_has(&objects->deformed, index)) add_binding(scene, &record);
    return record;
}

static void write_objects(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    dio_packet_object *records = (dio_packet_object *)work->records + rank;
    for (size_t i = 0; i < count; i++) records[i] = object_record(work->store, indices[i]);
}

dio_section objects_write(dio_scene *scene, packet_writer *writer) {
    object_store *objects = &scene->objects;
    const index_set *indices = writer->snapshot ? &objects->drawn : &objects->ids.changed;
    learn_parents(objects, indices);
    return packet_write_set(writer, indices, sizeof(dio_packet_object), write_objects, scene);
}

static void write_root(const object_store *objects, uint32_t index, dio_packet_transform *record) {
    record->origin = objects->positions[index];
    pose_axes(objects->rotations[index], objects->scales[index], record->axes);
    record->index = index;
}

static void write_child(object_store *objects, uint32_t index, dio_packet_transform *record) {
    dio_affine placement = object_placement(objects, index);
    const dio_vec3 *axes = placement.axes;
    *record = (dio_packet_transform){placement.origin, {axes[0], axes[1], axes[2]}, index};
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
    learn_parents(objects, indices);
    return packet_write_set(writer, indices, sizeof(dio_packet_transform), write_transforms,
                            objects);
}

static void write_sockets(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    object_store *objects = work->store;
    dio_packet_socket *records = (dio_packet_socket *)work->records + rank;
    for (size_t i = 0; i < count; i++) {
        uint32_t anchor = object_lineage(objects, indices[i]).anchor;
        write_child(objects, indices[i], &records[i].joint_from_object);
        records[i].pose = object_role_of(objects, objects->tree[anchor].parent).character;
        records[i].joint = objects->states[anchor].socket - 1u;
    }
}

dio_section objects_write_sockets(object_store *objects, packet_writer *writer) {
    const index_set *indices = writer->snapshot ? &objects->anchored : &objects->unsent_sockets;
    learn_parents(objects, indices);
    return packet_write_set(writer, indices, sizeof(dio_packet_socket), write_sockets, objects);
}
