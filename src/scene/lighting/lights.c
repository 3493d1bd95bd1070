/* Checking, storing and sending lights. */
#include "scene/state.h"

bool lights_init(light_store *lights) {
    pool_layout layout = {"light",
                          .columns = {POOL_COLUMN(lights->items), POOL_COLUMN(lights->siblings)}};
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
    uint32_t parent = desc->parent.index;
    scene->lights.items[index] = *desc;
    index_set_add(&scene->lights.ids.changed, index);
    if (!parent) return;
    siblings_append(scene->lights.siblings, &scene->objects.extras.items[parent].first_light,
                    index);
    index_set_add(&scene->objects.lit, parent);
    index_set_add(&scene->objects.unsettled, parent);
}

static void unlink_light(dio_scene *scene, uint32_t index) {
    uint32_t parent = scene->lights.items[index].parent.index;
    if (!parent) return;
    uint32_t *first = &scene->objects.extras.items[parent].first_light;
    siblings_remove(scene->lights.siblings, first, index);
    index_set_put(&scene->objects.lit, parent, *first != 0);
    index_set_add(&scene->objects.unsettled, parent);
}

dio_light light_add(dio_scene *scene, const dio_light_desc *desc) {
    uint32_t index = pool_take(&scene->lights.ids);
    dio_light_desc light = light_with_defaults(*desc);
    link_light(scene, index, &light);
    return POOL_ID(dio_light, &scene->lights.ids, index);
}

static void destroy_light(dio_scene *scene, uint32_t index) {
    unlink_light(scene, index);
    pool_remove(&scene->lights.ids, index);
    index_set_add(&scene->lights.ids.changed, index);
}

void lights_mark_changed(dio_scene *scene, uint32_t object) {
    for (uint32_t index = object_extras_of(&scene->objects, object).first_light; index;
         index = scene->lights.siblings[index].next)
        index_set_add(&scene->lights.ids.changed, index);
}

void lights_destroy_carried(dio_scene *scene, uint32_t object) {
    for (uint32_t index; (index = object_extras_of(&scene->objects, object).first_light);)
        destroy_light(scene, index);
}

/* Checks the light, and readies its parent to carry it. */
static bool prepare_light(const subject *about, const dio_light_desc *desc) {
    return check_light(about, desc) &&
           CHECK_OPTIONAL_ID(about, &about->scene->objects.ids, desc->parent) &&
           (dio_is_null(desc->parent) || object_edit_extras(about->scene, desc->parent.index));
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
    destroy_light(scene, light.index);
    return true;
}

/* Leaves the padding zero. False if the light is off. */
static bool place_light(object_store *objects, const dio_light_desc *light, dio_light_desc *out) {
    bool on_joint = object_inherited(objects, light->parent.index).anchor != 0;
    dio_affine world = on_joint ? NO_TRANSFORM : object_transform(objects, light->parent.index);
    dio_point position = affine_point(&world, light->position);
    dio_point direction = affine_vector(&world, widen(light->direction));
    if (!object_is_shown(objects, light->parent.index) || !points_are_finite(&position, 1))
        return false;
    fields_copy(&light_fields, out, light);
    if (!on_joint) out->parent = (dio_object){0};
    out->position = position;
    out->direction = narrow(unit_or(direction, (dio_point){0, 0, -1}));
    return true;
}

static void write_light(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    (void)writer;
    dio_packet_light *out = record;
    out->index = index;
    out->removed = !index_set_has(&scene->lights.ids.taken, index) ||
                   !place_light(&scene->objects, &scene->lights.items[index], &out->desc);
    if (!out->removed)
        out->world = object_inherited(&scene->objects, scene->lights.items[index].parent.index)
                         .visibility.world;
}

dio_section lights_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->lights.ids, sizeof(dio_packet_light), write_light};
    return packet_write_pool(scene, writer, &section);
}
