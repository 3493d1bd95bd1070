/* Checking, storing and sending lights. */
#include "scene/state.h"

bool lights_init(light_store *lights) {
    pool_layout layout = {"light",
                          .columns = {POOL_COLUMN(lights->items), POOL_COLUMN(lights->shown_with),
                                      POOL_COLUMN(lights->siblings)}};
    return pool_init(&lights->ids, &layout);
}

void lights_free(light_store *lights) {
    pool_free(&lights->ids);
}

dio_light_desc light_with_defaults(dio_light_desc light) {
    if (is_zero(widen(light.direction))) light.direction.z = -1;
    fields_fill_in(&light_fields, &light);
    return light;
}

bool check_light(const subject *about, const dio_light_desc *desc) {
    dio_light_desc light = light_with_defaults(*desc);
    return check_light_values(about, &light);
}

static void link_light(dio_scene *scene, uint32_t index, const dio_light_desc *desc) {
    scene->lights.items[index] = *desc;
    carried_link(scene, CARRIED_LIGHT, index, desc->parent.index);
}

static void unlink_light(dio_scene *scene, uint32_t index) {
    carried_unlink(scene, CARRIED_LIGHT, index, scene->lights.items[index].parent.index);
}

dio_light light_add(dio_scene *scene, const dio_light_desc *desc) {
    uint32_t index = pool_take(&scene->lights.ids);
    dio_light_desc light = light_with_defaults(*desc);
    scene->lights.shown_with[index] = 0;
    link_light(scene, index, &light);
    return POOL_ID(dio_light, &scene->lights.ids, index);
}

void light_destroy(dio_scene *scene, uint32_t index) {
    unlink_light(scene, index);
    pool_remove(&scene->lights.ids, index);
}

static bool prepare_light(const subject *about, const dio_light_desc *desc) {
    return check_light(about, desc) && carried_prepare_parent(about, desc->parent);
}

dio_light dio_light_create(dio_scene *scene, const dio_light_desc *desc) {
    const subject *about = &(subject){scene, "light"};
    dio_light_desc given = desc ? *desc : (dio_light_desc){0};
    if (!scene || !prepare_light(about, &given) || !check_room(about, &scene->lights.ids, 1))
        return (dio_light){0};
    return light_add(scene, &given);
}

bool dio_light_update(dio_scene *scene, dio_light light, const dio_light_desc *desc) {
    dio_light_desc given = light_with_defaults(desc ? *desc : (dio_light_desc){0});
    fields_clamp(&light_fields, &given);
    given.inner_angle = clamp_finite(given.inner_angle, 0, given.outer_angle);
    if (!SCENE_HAS(scene, lights.ids, light) || !prepare_light(&(subject){scene, "light"}, &given))
        return false;
    unlink_light(scene, light.index);
    link_light(scene, light.index, &given);
    return true;
}

bool dio_light_set_color(dio_scene *scene, dio_light light, dio_rgb color) {
    dio_light_desc desc;
    if (!dio_light_get(scene, light, &desc)) return false;
    desc.color = (dio_rgb){meant(color.r), color.g, color.b};
    return dio_light_update(scene, light, &desc);
}

bool dio_light_set_cone(dio_scene *scene, dio_light light, float inner_angle, float outer_angle) {
    dio_light_desc desc;
    if (!dio_light_get(scene, light, &desc)) return false;
    desc.inner_angle = inner_angle;
    desc.outer_angle = meant(outer_angle);
    return dio_light_update(scene, light, &desc);
}

bool dio_light_get(dio_scene *scene, dio_light light, dio_light_desc *out) {
    const subject *about = &(subject){scene, "light"};
    if (!SCENE_HAS(scene, lights.ids, light) || !CHECK_GIVEN(about, out, "out")) return false;
    *out = scene->lights.items[light.index];
    return true;
}

bool dio_light_destroy(dio_scene *scene, dio_light light) {
    if (!SCENE_HAS(scene, lights.ids, light)) return false;
    light_destroy(scene, light.index);
    return true;
}

/* Leaves the padding zero. False if the light is off. */
static bool place_light(dio_scene *scene, const dio_light_desc *light, dio_packet_light *out) {
    dio_packet_carrier carrier;
    if (!carried_place(scene, light->parent.index, &carrier)) return false;
    dio_affine world = {carrier.origin, {carrier.axes[0], carrier.axes[1], carrier.axes[2]}};
    dio_point position = affine_point(&world, light->position);
    dio_point direction = affine_vector(&world, widen(light->direction));
    if (!points_are_finite(&position, 1)) return false;
    fields_copy(&light_fields, &out->desc, light);
    if (!carrier.on_joint) out->desc.parent = (dio_object){0};
    out->desc.position = position;
    out->desc.direction = narrow(unit_or(direction, (dio_point){0, 0, -1}));
    out->world = carrier.world;
    return true;
}

static void write_light(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    (void)writer;
    dio_packet_light *out = record;
    out->index = index;
    out->removed = !index_set_has(&scene->lights.ids.taken, index) ||
                   !place_light(scene, &scene->lights.items[index], out);
    out->shown_with = out->removed ? 0 : scene->lights.shown_with[index];
}

dio_section lights_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->lights.ids, sizeof(dio_packet_light), write_light};
    return packet_write_pool(scene, writer, &section);
}
