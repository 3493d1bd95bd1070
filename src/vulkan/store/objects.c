#include "vulkan/store/store.h"

static gpu_object object_record(const dio_packet_object *change) {
    return (gpu_object){change->mesh,
                        change->material,
                        change->overrides,
                        change->pose,
                        (uint)change->first_weight << 16 | change->first_output,
                        change->generation};
}

static gpu_placement placement_record(const dio_packet_transform *change) {
    gpu_placement out = {0};
    split_point(change->origin, out.origin_high, out.origin_low);
    put_vec3(out.axis_x, change->axes[0]);
    put_vec3(out.axis_y, change->axes[1]);
    put_vec3(out.axis_z, change->axes[2]);
    return out;
}

static void write_sockets(const void *context, size_t first, size_t count, void *records,
                          uint32_t *indices) {
    const dio_packet_socket *changes = (const dio_packet_socket *)context + first;
    for (size_t i = 0; i < count; i++) {
        gpu_placement record = placement_record(&changes[i].joint_from_object);
        record.socket = changes[i].pose;
        record.origin_low[0] = (float)changes[i].joint;
        ((gpu_placement *)records)[i] = record;
        indices[i] = changes[i].joint_from_object.index;
    }
}

DEFINE_RECORD_WRITER(write_objects, dio_packet_object, gpu_object, object_record)
DEFINE_RECORD_WRITER(write_placements, dio_packet_transform, gpu_placement, placement_record)

static void count_user(store *scene, uint32_t mesh, int change) {
    if (mesh == 0) return;
    scene->objects_shown += change;
    scene->meshes.items[mesh].users += change;
    store_count_meshlets(scene, &scene->meshes.items[mesh], change);
}

bool store_objects(store *scene, const dio_packet *packet) {
    const dio_packet_object *changes = dio_packet_at(packet, packet->objects.offset);
    if (!ARRAY_EXTEND(&scene->object_meshes, packet->object_limit))
        return device_out_of_memory(store_gpu(scene));
    for (size_t i = 0; i < packet->objects.count; i++) {
        uint32_t *mesh = &scene->object_meshes.items[changes[i].index];
        count_user(scene, *mesh, -1);
        *mesh = changes[i].mesh;
        count_user(scene, *mesh, +1);
    }
    scene->has_sockets =
        (scene->has_sockets || packet->sockets.count > 0) && scene->tables[TABLE_POSES].limit > 0;
    return table_update(&scene->tables[TABLE_OBJECTS], scene->shaders, packet->object_limit,
                        packet->objects.count, write_objects, changes) &&
           table_update(&scene->tables[TABLE_PLACEMENTS], scene->shaders, packet->object_limit,
                        packet->transforms.count, write_placements,
                        dio_packet_at(packet, packet->transforms.offset)) &&
           table_update(&scene->tables[TABLE_PLACEMENTS], scene->shaders, packet->object_limit,
                        packet->sockets.count, write_sockets,
                        dio_packet_at(packet, packet->sockets.offset));
}
