#include "base/blob.h"
#include "scene/state.h"

static const dio_daylight default_daylight = {
    .sun = {2.6f, 2.45f, 2.25f},
    .zenith = {0.32f, 0.44f, 0.66f},
    .horizon = {0.62f, 0.66f, 0.70f},
    .ground = {0.24f, 0.225f, 0.21f},
    .sun_radius = 0.00465f,
};

void sky_init(sky *self) {
    self->daylight = default_daylight;
}

void sky_free(sky *self) {
    blob_release(self->environment.pixels);
    blob_release(self->prepared);
}

void sky_replace_environment(sky *self, dio_environment_desc environment, const void *prepared) {
    self->environment_changed |= environment.pixels || self->environment.pixels;
    sky_free(self);
    self->environment = environment;
    self->prepared = prepared;
}

dio_daylight dio_scene_daylight(const dio_scene *scene) {
    return scene ? scene->sky.daylight : default_daylight;
}

bool dio_scene_set_daylight(dio_scene *scene, const dio_daylight *daylight) {
    const subject *about = &(subject){scene, "daylight"};
    dio_daylight given = daylight ? *daylight : default_daylight;
    fields_clamp(&daylight_fields, &given);
    if (!scene || !check_daylight(about, &given)) return false;
    scene->sky.daylight = given;
    return true;
}

dio_fog dio_scene_fog(const dio_scene *scene) {
    return scene ? scene->sky.fog : (dio_fog){0};
}

/* Fills in field by field, which leaves the padding zero. */
bool dio_scene_set_fog(dio_scene *scene, const dio_fog *fog) {
    const subject *about = &(subject){scene, "fog"};
    dio_fog given = fog ? *fog : (dio_fog){0};
    fields_clamp(&fog_fields, &given);
    if (!scene || !check_fog(about, &given)) return false;
    scene->sky.fog.density = given.density;
    scene->sky.fog.falloff = given.falloff;
    scene->sky.fog.base_height = given.base_height;
    scene->sky.fog.color = given.color;
    return true;
}

bool dio_scene_set_environment(dio_scene *scene, const dio_environment_desc *desc) {
    const subject *about = &(subject){scene, "environment"};
    if (!scene || (desc && !check_environment(about, desc))) return false;
    dio_environment_desc own = {0};
    if (desc) {
        own = *desc;
        own.pixels = blob_copy(desc->pixels, pixel_count(desc) * sizeof(dio_rgb));
        if (!own.pixels) return REFUSE_MEMORY(about);
    }
    sky_replace_environment(&scene->sky, own, NULL);
    return true;
}

void sky_write_header(const sky *self, dio_packet *header) {
    header->daylight = self->daylight;
    header->daylight.sun_direction =
        narrow(unit_or(widen(self->daylight.sun_direction), (dio_point){0}));
    header->fog = self->fog;
}

dio_section environments_write(dio_scene *scene, packet_writer *writer) {
    const dio_environment_desc *own = &scene->sky.environment;
    if (writer->snapshot ? !own->pixels : !scene->sky.environment_changed) return (dio_section){0};
    writer->array_key = 0;
    dio_packet_environment record = {
        own->width, own->height, packet_attach(writer, own->pixels, scene->sky.prepared != NULL),
        packet_attach(writer, scene->sky.prepared, true)};
    return (dio_section){packet_append(writer, &record, sizeof record), 1};
}
