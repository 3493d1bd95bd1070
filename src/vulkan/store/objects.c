#include "vulkan/store/overlaps/overlaps.h"

static gpu_object object_record(const dio_packet_object *change) {
    return (gpu_object){change->mesh,
                        change->material,
                        change->overrides,
                        change->pose,
                        (uint)change->first_weight << 16 | change->first_output,
                        change->generation,
                        change->layers ? change->layers : DIO_DEFAULT_LAYER};
}

static inline void put_transform(gpu_transform *out, const dio_packet_transform *change) {
    split_point(change->origin, out->origin_high, out->origin_low);
    _Static_assert(offsetof(gpu_transform, socket) - offsetof(gpu_transform, axis_x) ==
                       sizeof change->axes,
                   "copied whole");
    memcpy((char *)out + offsetof(gpu_transform, axis_x), change->axes, sizeof change->axes);
    out->socket = 0;
}

static void write_transforms(const void *context, size_t first, size_t count, void *records,
                             uint32_t *indices) {
    const store_changes *job = context;
    const dio_packet_transform *changes = (const dio_packet_transform *)job->changes + first;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch((const char *)&changes[i] + 2048);
        put_transform((gpu_transform *)records + i, &changes[i]);
        indices[i] = changes[i].index;
        watchlist_take_move(&job->scene->overlaps->watched, &changes[i]);
    }
}

static void write_sockets(const void *context, size_t first, size_t count, void *records,
                          uint32_t *indices) {
    const dio_packet_socket *changes = (const dio_packet_socket *)context + first;
    for (size_t i = 0; i < count; i++) {
        gpu_transform *record = (gpu_transform *)records + i;
        put_transform(record, &changes[i].joint_from_object);
        record->socket = changes[i].pose;
        record->origin_low[0] = (float)changes[i].joint;
        indices[i] = changes[i].joint_from_object.index;
    }
}

DEFINE_RECORD_WRITER(write_objects, dio_packet_object, gpu_object, object_record)

static void count_user(store *scene, uint32_t mesh, int change) {
    if (mesh == 0) return;
    scene->objects_shown += change;
    scene->meshes.items[mesh].users += change;
    store_count_meshlets(scene, &scene->meshes.items[mesh], change);
}

static void count_users(store *scene, const dio_packet_object *changes, size_t count) {
    enum { LOOK_AHEAD = 24 };
    uint32_t *meshes = scene->object_meshes.items;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&changes[MIN(i + 4 * LOOK_AHEAD, count - 1)]);
        __builtin_prefetch(&meshes[changes[MIN(i + LOOK_AHEAD, count - 1)].index]);
        uint32_t *mesh = &meshes[changes[i].index];
        if (*mesh == changes[i].mesh) continue;
        count_user(scene, *mesh, -1);
        *mesh = changes[i].mesh;
        count_user(scene, *mesh, +1);
    }
}

bool store_objects(store *scene, const dio_packet *packet) {
    const dio_packet_object *changes = dio_packet_at(packet, packet->objects.offset);
    if (!ARRAY_EXTEND(&scene->object_meshes, packet->object_limit))
        return device_out_of_memory(store_gpu(scene));
    count_users(scene, changes, packet->objects.count);
    scene->has_sockets =
        (scene->has_sockets || packet->sockets.count > 0) && scene->tables[TABLE_POSES].limit > 0;
    return watchlist_take_objects(scene, packet) &&
           table_update(&scene->tables[TABLE_OBJECTS], scene->shaders, packet->object_limit,
                        packet->objects.count, write_objects, changes) &&
           table_update(
               &scene->tables[TABLE_TRANSFORMS], scene->shaders, packet->object_limit,
               packet->transforms.count, write_transforms,
               &(store_changes){scene, dio_packet_at(packet, packet->transforms.offset)}) &&
           table_update(&scene->tables[TABLE_TRANSFORMS], scene->shaders, packet->object_limit,
                        packet->sockets.count, write_sockets,
                        dio_packet_at(packet, packet->sockets.offset)) &&
           watchlist_take_siblings(scene, packet);
}

bool store_move_objects(store *scene, const buffer *changes, size_t count) {
    scene->version++;
    scene->changes++;
    scene->geometry_changes++;
    return table_update_from(&scene->tables[TABLE_TRANSFORMS], scene->shaders, changes, count);
}
