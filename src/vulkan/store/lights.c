#include "vulkan/store/store.h"

#include <math.h>

static gpu_light light_record(const dio_packet_light *change) {
    const dio_light_desc *desc = &change->desc;
    gpu_light light = {.cone_offset = 1};
    if (change->removed) return light;
    split_point(desc->position, light.position_high, light.position_low);
    put_vec3(light.direction, desc->direction);
    put_rgb(light.intensity, desc->color, desc->intensity);
    if (desc->range > 0) light.inverse_range = 1 / desc->range;
    if (desc->type == DIO_LIGHT_DIRECTIONAL) light.inverse_range = -1;
    if (desc->type == DIO_LIGHT_SPOT) {
        float outer = cosf(desc->outer_angle);
        light.cone_scale = 1 / fmaxf(cosf(desc->inner_angle) - outer, 0.001f);
        light.cone_offset = -outer * light.cone_scale;
    }
    return light;
}

DEFINE_RECORD_WRITER(write_lights, dio_packet_light, gpu_light, light_record)

bool store_lights(store *scene, const dio_packet *packet) {
    const dio_packet_light *changes = dio_packet_at(packet, packet->lights.offset);
    table *lights = &scene->tables[TABLE_LIGHTS];
    for (size_t i = 0; i < packet->lights.count; i++)
        if (!table_note(lights, store_gpu(scene), changes[i].index, !changes[i].removed))
            return false;
    return table_update_noted(lights, scene->shaders, packet->lights.count, write_lights, changes);
}
