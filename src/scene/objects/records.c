/* The records of settled objects. Their parents are learnt first, so that the threads only read. */
#include "scene/state.h"

/* A dense run fetches itself. */
static bool is_sparse(const uint32_t *indices, size_t count) {
    return indices[count - 1] - indices[0] >= 4 * count;
}

static void add_binding(const dio_scene *scene, dio_packet_object *record) {
    const object_role *role = &scene->objects.roles.items[record->index];
    binding bound = binding_for(role->bound, &scene->meshes.items[record->mesh]);
    if (binds(bound)) record->pose = role->pose;
    if (bound.output_count) record->first_output = bound.first_output;
    if (bound.weight_count) record->first_weight = bound.first_weight;
}

static void write_object(dio_scene *scene, uint32_t index, dio_packet_object *record) {
    object_store *objects = &scene->objects;
    *record = (dio_packet_object){index, pool_generation(&objects->ids, index),
                                  .first_output = DIO_NOT_BOUND, .first_weight = DIO_NOT_BOUND};
    bool drawn = index_set_has(&objects->drawn, index);
    if (objects->visibilities.count > 0 && (drawn || index_set_has(&objects->followed, index))) {
        object_visibility seen = object_inherited(objects, index).visibility;
        record->world = seen.world;
        record->layers = seen.layers;
    }
    if (!drawn) return;
    record->mesh = objects->states[index].mesh;
    record->material = scene->characters.properties.states.count > 0
                           ? properties_material(scene, index)
                           : objects->states[index].material;
    if (objects->overrides.count > 0 && index_set_has(&objects->overridden, index))
        record->overrides = object_inherited(objects, index).overrides;
    if (index < objects->roles.count && index_set_has(&objects->deformed, index))
        add_binding(scene, record);
}

static void write_objects(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    dio_scene *scene = work->store;
    dio_packet_object *records = (dio_packet_object *)work->records + rank;
    for (size_t i = 0; is_sparse(indices, count) && i < count; i++) {
        __builtin_prefetch(&scene->objects.states[indices[i]]);
        __builtin_prefetch(&scene->objects.ids.generations[indices[i]]);
    }
    for (size_t i = 0; i < count; i++) write_object(scene, indices[i], &records[i]);
}

/* Billboards take their world and layers from the objects that they follow. */
static const index_set *objects_of_snapshot(object_store *objects) {
    if (objects->visibilities.count == 0) return &objects->drawn;
    index_set_clear(&objects->in_snapshot);
    index_set_add_to(&objects->drawn, &objects->in_snapshot);
    index_set_add_to(&objects->followed, &objects->in_snapshot);
    return &objects->in_snapshot;
}

dio_section objects_write(dio_scene *scene, packet_writer *writer) {
    object_store *objects = &scene->objects;
    const index_set *indices =
        writer->snapshot ? objects_of_snapshot(objects) : &objects->ids.changed;
    objects_learn_parents(objects, indices);
    return packet_write_set(writer, indices, sizeof(dio_packet_object), write_objects, scene);
}

static ALWAYS_INLINE void write_transform(const object_store *objects, uint32_t index,
                                          dio_packet_transform *record) {
    prefetch_ahead(record);
    object_place(objects, index, &record->origin, record->axes);
    record->index = index;
}

/* False if the next four are not neighbours and roots. */
static ALWAYS_INLINE bool write_four_roots(const object_store *objects, const uint32_t *indices,
                                           dio_packet_transform *records) {
    uint32_t first = indices[0];
    if (indices[LANE_COUNT - 1] != first + LANE_COUNT - 1 ||
        index_set_has_any_of_four(&objects->children, first) ||
        !four_pose_axes(
            &objects->rotations[first], &objects->scales[first],
            (dio_vec3 *[]){records[0].axes, records[1].axes, records[2].axes, records[3].axes}))
        return false;
    const dio_point *positions = &objects->positions[first];
    for (uint32_t i = 0; i < LANE_COUNT; i++) {
        prefetch_ahead(&records[i]);
        records[i].origin = positions[i];
        records[i].index = first + i;
    }
    return true;
}

static void write_transforms(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    object_store *objects = work->store;
    dio_packet_transform *records = (dio_packet_transform *)work->records + rank;
    for (size_t i = 0; is_sparse(indices, count) && i < count; i++)
        object_prefetch_pose(objects, indices[i]);
    for (size_t i = 0; i < count;) {
        if (i + LANE_COUNT <= count && write_four_roots(objects, &indices[i], &records[i])) {
            i += LANE_COUNT;
        } else {
            write_transform(objects, indices[i], &records[i]);
            i++;
        }
    }
}

dio_section transforms_write(dio_scene *scene, packet_writer *writer) {
    object_store *objects = &scene->objects;
    const index_set *indices = writer->snapshot ? &objects->placed : &objects->unsent_transforms;
    objects_learn_parents(objects, indices);
    return packet_write_set(writer, indices, sizeof(dio_packet_transform), write_transforms,
                            objects);
}

static void write_sockets(void *context, const uint32_t *indices, size_t count, size_t rank) {
    const section_work *work = context;
    object_store *objects = work->store;
    dio_packet_socket *records = (dio_packet_socket *)work->records + rank;
    for (size_t i = 0; i < count; i++) {
        uint32_t anchor = object_inherited(objects, indices[i]).anchor;
        write_transform(objects, indices[i], &records[i].joint_from_object);
        records[i].pose = object_role_of(objects, objects->tree[anchor].parent).character;
        records[i].joint = objects->states[anchor].socket - 1u;
    }
}

dio_section sockets_write(dio_scene *scene, packet_writer *writer) {
    object_store *objects = &scene->objects;
    const index_set *indices = writer->snapshot ? &objects->anchored : &objects->unsent_sockets;
    objects_learn_parents(objects, indices);
    return packet_write_set(writer, indices, sizeof(dio_packet_socket), write_sockets, objects);
}
