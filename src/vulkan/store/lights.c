#include "vulkan/store/store.h"

#include <diorama/memory.h>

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

static bool is_held(const store *scene, const dio_packet_light *change) {
    return !change->removed && change->shown_with < scene->meshes.count &&
           scene->meshes.items[change->shown_with].held_by != 0;
}

/* One that is held is there but dark, so that its pipelines are compiled meanwhile. */
static void write_lights(const void *context, size_t first, size_t count, void *records,
                         uint32_t *indices) {
    const store_changes *job = context;
    const dio_packet_light *changes = (const dio_packet_light *)job->changes + first;
    for (size_t i = 0; i < count; i++) {
        gpu_light *record = (gpu_light *)records + i;
        *record = light_record(&changes[i]);
        if (is_held(job->scene, &changes[i]))
            memset(record->intensity, 0, sizeof record->intensity);
        indices[i] = changes[i].index;
    }
}

static bool note_held(store *scene, const dio_packet_light *change) {
    bool held = is_held(scene, change);
    if (held && !ARRAY_EXTEND(&scene->held_lights, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    if (change->index < scene->held_lights.count)
        scene->held_lights.items[change->index] = held ? *change : (dio_packet_light){0};
    return true;
}

static bool count_shadows(store *scene, const dio_packet_light *change) {
    if (!ARRAY_EXTEND(&scene->light_shadows, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    shadow_kind *kind = &scene->light_shadows.items[change->index];
    scene->shadowed_lights[*kind]--;
    *kind = shadow_kind_of(change);
    scene->shadowed_lights[*kind]++;
    return true;
}

static bool take_lights(store *scene, const dio_packet_light *changes, size_t count) {
    table *lights = &scene->tables[TABLE_LIGHTS];
    for (size_t i = 0; i < count; i++)
        if (!table_mark(lights, store_gpu(scene), changes[i].index, !changes[i].removed) ||
            !count_shadows(scene, &changes[i]) || !note_held(scene, &changes[i]))
            return false;
    return table_update_marked(lights, scene->shaders, count, write_lights,
                               &(store_changes){scene, changes});
}

bool store_lights(store *scene, const dio_packet *packet) {
    return take_lights(scene, dio_packet_at(packet, packet->lights.offset), packet->lights.count);
}

/* They are taken again, and those that are still held come back. */
bool store_held_lights(store *scene) {
    dio_packet_light *held = scene->held_lights.items;
    size_t count = 0;
    for (size_t i = 0; i < scene->held_lights.count; i++)
        if (held[i].index) held[count++] = held[i];
    memset(&scene->held_lights, 0, sizeof scene->held_lights);
    bool taken = take_lights(scene, held, count);
    dio_free(held);
    return taken;
}
