#include "packet/values.h"

#include "base/array.h"
#include "packet/effects.h"

enum { MOST_STOPS = 64 };

static const float farthest_pivot = 1000;

bool check_daylight(const subject *about, const dio_daylight *daylight) {
    return CHECK_FINITE(about, "sun_direction", daylight->sun_direction) &&
           CHECK_NOT_NEGATIVE(about, "sun", daylight->sun) &&
           CHECK_NOT_NEGATIVE(about, "zenith", daylight->zenith) &&
           CHECK_NOT_NEGATIVE(about, "horizon", daylight->horizon) &&
           CHECK_NOT_NEGATIVE(about, "ground", daylight->ground) &&
           CHECK_FINITE(about, "environment_rotation", daylight->environment_rotation) &&
           CHECK_RANGE(about, "environment_exposure", daylight->environment_exposure, -MOST_STOPS,
                       MOST_STOPS);
}

bool check_fog(const subject *about, const dio_fog *fog) {
    return CHECK_NOT_NEGATIVE(about, "density", fog->density) &&
           CHECK_NOT_NEGATIVE(about, "falloff", fog->falloff) &&
           check_point(about, "base_height", (dio_point){fog->base_height}) &&
           CHECK_NOT_NEGATIVE(about, "color", fog->color);
}

bool check_environment(const subject *about, const dio_environment_desc *desc) {
    if (!check_picture(about, desc->width, desc->height, DIO_MAX_ENVIRONMENT_SIZE, desc->pixels))
        return false;
    size_t fault = first_outside(desc->pixels, 3 * pixel_count(desc), 0, FLT_MAX) / 3;
    return fault == pixel_count(desc) ||
           CHECK_NOT_NEGATIVE(PART_OF(about, "pixel", fault), "its colour", desc->pixels[fault]);
}

bool check_light_values(const subject *about, const dio_light_desc *light) {
    const float right_angle = 1.571f; /* as files round it */
    return check_choice(about, "type", light->type, DIO_LIGHT_DIRECTIONAL) &&
           check_point(about, "position", light->position) &&
           CHECK_FINITE(about, "direction", light->direction) &&
           CHECK_NOT_NEGATIVE(about, "color", light->color) &&
           CHECK_NOT_NEGATIVE(about, "intensity", light->intensity) &&
           CHECK_NOT_NEGATIVE(about, "range", light->range) &&
           CHECK_RANGE(about, "outer_angle", light->outer_angle, 0, right_angle) &&
           CHECK_RANGE(about, "inner_angle", light->inner_angle, 0, light->outer_angle);
}

static bool check_sheet(const subject *about, const dio_sprite_desc *desc) {
    uint32_t columns = MAX(desc->columns, 1), rows = MAX(desc->rows, 1);
    if ((uint64_t)columns * rows > DIO_MAX_SPRITE_FRAMES)
        return REFUSE(about, DIO_ERROR_LIMIT, "%u x %u frames are more than the limit of %u",
                      columns, rows, DIO_MAX_SPRITE_FRAMES);
    return check_choice(about, "frame_count", desc->frame_count, columns * rows) &&
           CHECK_NOT_NEGATIVE(about, "frames_per_second", desc->frames_per_second);
}

bool check_sprite_values(const subject *about, const dio_sprite_desc *desc) {
    return CHECK_NOT_NEGATIVE(about, "color", desc->color) &&
           check_choice(about, "facing", desc->facing, DIO_FACING_AXIS) &&
           check_choice(about, "blending", desc->blending, DIO_BLENDING_ADDITIVE) &&
           CHECK_NOT_NEGATIVE(about, "alpha_cutoff", desc->alpha_cutoff) &&
           CHECK_RANGE(about, "pivot", desc->pivot, -farthest_pivot, farthest_pivot) &&
           check_sheet(about, desc);
}

bool check_billboard_entry(const subject *about, const dio_billboard_arrays *given, size_t i) {
    return (!given->positions || check_point(about, "position", given->positions[i])) &&
           (!given->sizes ||
            CHECK_RANGE(about, "size", given->sizes[i], 0, DIO_MAX_BILLBOARD_SIZE)) &&
           (!given->tints || CHECK_RANGE(about, "tint", given->tints[i], 0, 1)) &&
           (!given->rolls || CHECK_FINITE(about, "roll", given->rolls[i])) &&
           (!given->axes || CHECK_FINITE(about, "axis", given->axes[i])) &&
           (!given->start_times || check_time(about, "start_time", given->start_times[i]));
}

bool check_override_fields(const subject *about, uint32_t fields) {
    return fields <= DIO_FIELD_ALL ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "fields is 0x%X, which is not within DIO_FIELD_ALL",
                  fields);
}

bool check_override_values(const subject *about, const dio_override_desc *desc, uint32_t fields) {
    return (!(fields & DIO_FIELD_MULTIPLY) ||
            CHECK_NOT_NEGATIVE(about, "multiply", desc->multiply)) &&
           (!(fields & DIO_FIELD_ADD) || CHECK_NOT_NEGATIVE(about, "add", desc->add)) &&
           (!(fields & DIO_FIELD_EMISSIVE) ||
            CHECK_NOT_NEGATIVE(about, "emissive", desc->emissive)) &&
           (!(fields & DIO_FIELD_OPACITY) || CHECK_RANGE(about, "opacity", desc->opacity, 0, 1)) &&
           (!(fields & DIO_FIELD_ROUGHNESS) ||
            CHECK_RANGE(about, "roughness", desc->roughness, 0, 1)) &&
           (!(fields & DIO_FIELD_METALLIC) ||
            CHECK_RANGE(about, "metallic", desc->metallic, 0, 1)) &&
           (!(fields & DIO_FIELD_UV) || (CHECK_FINITE(about, "uv_offset", desc->uv_offset) &&
                                         CHECK_FINITE(about, "uv_scale", desc->uv_scale) &&
                                         CHECK_FINITE(about, "uv_rotation", desc->uv_rotation))) &&
           (!(fields & DIO_FIELD_RIM) || check_rim(about, &desc->rim)) &&
           (!(fields & DIO_FIELD_DISSOLVE) || check_dissolve(about, &desc->dissolve)) &&
           (!(fields & DIO_FIELD_OUTLINE) || CHECK_RANGE(about, "outline", desc->outline, 0, 1));
}
