#include "vulkan/store/store.h"

static void write_objects(const void *context, size_t first, size_t count, void *records) {
    const dio_packet_object *changes = (const dio_packet_object *)context + first;
    gpu_object *out = records;
    for (size_t i = 0; i < count; i++)
        out[i] = (gpu_object){changes[i].mesh, changes[i].material, changes[i].generation,
                              changes[i].index};
}

static void write_placements(const void *context, size_t first, size_t count, void *records) {
    const dio_packet_transform *changes = (const dio_packet_transform *)context + first;
    gpu_placement *out = records;
    for (size_t i = 0; i < count; i++) {
        dio_packet_transform change = changes[i];
        split_point(change.origin, out[i].origin_high, out[i].origin_low);
        put_vec3(out[i].axis_x, change.axes[0]);
        put_vec3(out[i].axis_y, change.axes[1]);
        put_vec3(out[i].axis_z, change.axes[2]);
        out[i].index = change.index;
    }
}

static void count_user(store *scene, uint32_t mesh, int change) {
    if (mesh == 0) return;
    scene->objects_shown += change;
    scene->meshes.items[mesh].users += change;
    store_count_meshlets(scene, &scene->meshes.items[mesh], change);
}

bool store_objects(store *scene, const dio_packet *packet) {
    const dio_packet_object *changes = dio_packet_at(packet, packet->objects.offset);
    if (!ARRAY_EXTEND(&scene->object_meshes, packet->object_limit))
        return device_out_of_memory(scene->shaders->work->gpu);
    for (size_t i = 0; i < packet->objects.count; i++) {
        uint32_t *mesh = &scene->object_meshes.items[changes[i].index];
        count_user(scene, *mesh, -1);
        *mesh = changes[i].mesh;
        count_user(scene, *mesh, +1);
    }
    return table_update(&scene->object_table, scene->shaders, packet->object_limit,
                        packet->objects.count, write_objects, changes) &&
           table_update(&scene->placement_table, scene->shaders, packet->object_limit,
                        packet->transforms.count, write_placements,
                        dio_packet_at(packet, packet->transforms.offset));
}
