#include "packet/values.h"

#include "base/array.h"
#include "packet/effects.h"

#define MOST_STOPS 64
#define FARTHEST_PIVOT 1000
#define RIGHT_ANGLE 1.571f /* as files round it */

const float_field daylight_floats[] = {
    FLOAT_FIELD(dio_daylight, sun_direction, ANY_FLOAT),
    FLOAT_FIELD(dio_daylight, sun, NOT_NEGATIVE),
    FLOAT_FIELD(dio_daylight, zenith, NOT_NEGATIVE),
    FLOAT_FIELD(dio_daylight, horizon, NOT_NEGATIVE),
    FLOAT_FIELD(dio_daylight, ground, NOT_NEGATIVE),
    FLOAT_FIELD(dio_daylight, environment_rotation, ANY_FLOAT),
    FLOAT_FIELD(dio_daylight, environment_exposure, -MOST_STOPS, MOST_STOPS),
    {0},
};

const float_field fog_floats[] = {
    FLOAT_FIELD(dio_fog, density, NOT_NEGATIVE),
    FLOAT_FIELD(dio_fog, falloff, NOT_NEGATIVE),
    FLOAT_FIELD(dio_fog, color, NOT_NEGATIVE),
    {0},
};

const float_field light_floats[] = {
    FLOAT_FIELD(dio_light_desc, direction, ANY_FLOAT),
    FLOAT_FIELD(dio_light_desc, color, NOT_NEGATIVE, 1),
    FLOAT_FIELD(dio_light_desc, intensity, NOT_NEGATIVE),
    FLOAT_FIELD(dio_light_desc, range, NOT_NEGATIVE),
    FLOAT_FIELD(dio_light_desc, outer_angle, 0, RIGHT_ANGLE, (float)(DIO_PI / 4)),
    FLOAT_FIELD(dio_light_desc, inner_angle, 0, RIGHT_ANGLE),
    {0},
};

const float_field sprite_floats[] = {
    FLOAT_FIELD(dio_sprite_desc, color, NOT_NEGATIVE, 1),
    FLOAT_FIELD(dio_sprite_desc, alpha_cutoff, NOT_NEGATIVE, 0.5f),
    FLOAT_FIELD(dio_sprite_desc, pivot, -FARTHEST_PIVOT, FARTHEST_PIVOT),
    FLOAT_FIELD(dio_sprite_desc, frames_per_second, NOT_NEGATIVE),
    {0},
};

const float_field override_floats[] = {
    FLOAT_FIELD(dio_override_desc, multiply, NOT_NEGATIVE, .mask = DIO_FIELD_MULTIPLY),
    FLOAT_FIELD(dio_override_desc, add, NOT_NEGATIVE, .mask = DIO_FIELD_ADD),
    FLOAT_FIELD(dio_override_desc, emissive, NOT_NEGATIVE, .mask = DIO_FIELD_EMISSIVE),
    FLOAT_FIELD(dio_override_desc, opacity, 0, 1, .mask = DIO_FIELD_OPACITY),
    FLOAT_FIELD(dio_override_desc, roughness, 0, 1, .mask = DIO_FIELD_ROUGHNESS),
    FLOAT_FIELD(dio_override_desc, metallic, 0, 1, .mask = DIO_FIELD_METALLIC),
    FLOAT_FIELD(dio_override_desc, uv_offset, ANY_FLOAT, .mask = DIO_FIELD_UV),
    FLOAT_FIELD(dio_override_desc, uv_scale, ANY_FLOAT, 1, DIO_FIELD_UV),
    FLOAT_FIELD(dio_override_desc, uv_rotation, ANY_FLOAT, .mask = DIO_FIELD_UV),
    FLOAT_FIELD(dio_override_desc, outline, 0, 1, .mask = DIO_FIELD_OUTLINE),
    EFFECT_FIELDS(dio_override_desc),
    {0},
};

bool check_daylight(const subject *about, const dio_daylight *daylight) {
    return fields_check(about, daylight_floats, daylight, ALL_FIELDS);
}

bool check_fog(const subject *about, const dio_fog *fog) {
    return fields_check(about, fog_floats, fog, ALL_FIELDS) &&
           check_point(about, "base_height", (dio_point){fog->base_height});
}

bool check_environment(const subject *about, const dio_environment_desc *desc) {
    if (!check_picture(about, desc->width, desc->height, DIO_MAX_ENVIRONMENT_SIZE, desc->pixels))
        return false;
    size_t fault = first_outside(desc->pixels, 3 * pixel_count(desc), 0, FLT_MAX) / 3;
    return fault == pixel_count(desc) ||
           CHECK_NOT_NEGATIVE(PART_OF(about, "pixel", fault), "its colour", desc->pixels[fault]);
}

bool check_light_values(const subject *about, const dio_light_desc *light) {
    return check_choice(about, "type", light->type, DIO_LIGHT_DIRECTIONAL) &&
           check_point(about, "position", light->position) &&
           fields_check(about, light_floats, light, ALL_FIELDS) &&
           CHECK_RANGE(about, "inner_angle", light->inner_angle, 0, light->outer_angle);
}

static bool check_sheet(const subject *about, const dio_sprite_desc *desc) {
    uint32_t columns = MAX(desc->columns, 1), rows = MAX(desc->rows, 1);
    if ((uint64_t)columns * rows > DIO_MAX_SPRITE_FRAMES)
        return REFUSE(about, DIO_ERROR_LIMIT, "%u x %u frames are more than the limit of %u",
                      columns, rows, DIO_MAX_SPRITE_FRAMES);
    return check_choice(about, "frame_count", desc->frame_count, columns * rows);
}

bool check_sprite_values(const subject *about, const dio_sprite_desc *desc) {
    return fields_check(about, sprite_floats, desc, ALL_FIELDS) &&
           check_choice(about, "facing", desc->facing, DIO_FACING_AXIS) &&
           check_choice(about, "blending", desc->blending, DIO_BLENDING_ADDITIVE) &&
           check_sheet(about, desc);
}

bool check_billboard_entry(const subject *about, const dio_billboard_arrays *given, size_t i,
                           bool clamps) {
    float low = clamps ? -FLT_MAX : 0;
    return (!given->positions || check_point(about, "position", given->positions[i])) &&
           (!given->sizes ||
            CHECK_RANGE(about, "size", given->sizes[i], low, DIO_MAX_BILLBOARD_SIZE)) &&
           (!given->tints ||
            CHECK_RANGE(about, "tint", given->tints[i], low, clamps ? FLT_MAX : 1)) &&
           (!given->rolls || CHECK_FINITE(about, "roll", given->rolls[i])) &&
           (!given->axes || CHECK_FINITE(about, "axis", given->axes[i])) &&
           (!given->start_times || check_time(about, "start_time", given->start_times[i]));
}

bool check_override_fields(const subject *about, uint32_t fields) {
    return fields <= DIO_FIELD_ALL ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "fields is 0x%X, which is not within DIO_FIELD_ALL",
                  fields);
}
