#include "vulkan/store/store.h"

#include <float.h>
#include <math.h>

static float squared_chord(float angle) {
    return 4 * sinf(angle / 2) * sinf(angle / 2);
}

static shadow_kind shadow_kind_of(const dio_packet_light *change) {
    if (change->removed || change->desc.no_shadows) return SHADOW_NONE;
    return change->desc.type == DIO_LIGHT_DIRECTIONAL ? SHADOW_CLIPMAP : SHADOW_CUBE;
}

static gpu_light light_record(const dio_packet_light *change) {
    const dio_light_desc *desc = &change->desc;
    gpu_light light = {.cone_offset = 1,
                       .parent = desc->parent.index,
                       .radius = desc->radius,
                       .casts_shadows = shadow_kind_of(change) != SHADOW_NONE};
    if (change->removed) return (gpu_light){0};
    split_point(desc->position, light.position_high, light.position_low);
    put_vec3(light.direction, desc->direction);
    put_rgb(light.intensity, desc->color, desc->intensity);
    if (desc->range > 0) light.inverse_range = 1 / fmaxf(desc->range, 1e-12f);
    if (desc->type == DIO_LIGHT_DIRECTIONAL) light.inverse_range = -1;
    if (desc->type == DIO_LIGHT_SPOT) {
        float outer = squared_chord(desc->outer_angle);
        float fade = fmaxf(outer - squared_chord(desc->inner_angle), fminf(0.002f, 0.02f * outer));
        light.cone_scale = -1 / fmaxf(fade, FLT_MIN);
        light.cone_offset = -outer * light.cone_scale;
    }
    return light;
}

DEFINE_RECORD_WRITER(write_lights, dio_packet_light, gpu_light, light_record)

static bool count_shadows(store *scene, const dio_packet_light *change) {
    if (!ARRAY_EXTEND(&scene->light_shadows, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    shadow_kind *kind = &scene->light_shadows.items[change->index];
    scene->shadowed_lights[*kind]--;
    *kind = shadow_kind_of(change);
    scene->shadowed_lights[*kind]++;
    return true;
}

bool store_lights(store *scene, const dio_packet *packet) {
    const dio_packet_light *changes = dio_packet_at(packet, packet->lights.offset);
    table *lights = &scene->tables[TABLE_LIGHTS];
    for (size_t i = 0; i < packet->lights.count; i++)
        if (!table_mark(lights, store_gpu(scene), changes[i].index, !changes[i].removed) ||
            !count_shadows(scene, &changes[i]))
            return false;
    return table_update_marked(lights, scene->shaders, packet->lights.count, write_lights, changes);
}
