#include "packet/values.h"

#include "base/array.h"
#include "packet/material_fields.h"

#include <diorama/object.h>

#define MOST_STOPS 64
#define FARTHEST_PIVOT 1000
#define RIGHT_ANGLE 1.571f /* as files round it */

#define STRUCT dio_daylight
FIELD_TABLE(daylight, FLOAT_ROW(sun_direction, ANY_FLOAT), FLOAT_ROW(sun, NOT_NEGATIVE),
            FLOAT_ROW(zenith, NOT_NEGATIVE), FLOAT_ROW(horizon, NOT_NEGATIVE),
            FLOAT_ROW(ground, NOT_NEGATIVE), FLOAT_ROW(environment_rotation, ANY_FLOAT),
            FLOAT_ROW(environment_exposure, -MOST_STOPS, MOST_STOPS),
            FLOAT_ROW(sun_radius, 0, 0.5f), FLOAT_ROW(turbidity, 0, 32),
            FLAG_ROW(no_environment_shadows));
#undef STRUCT

#define STRUCT dio_fog
FIELD_TABLE(fog, FLOAT_ROW(density, NOT_NEGATIVE), FLOAT_ROW(falloff, NOT_NEGATIVE),
            PLAIN_ROW(base_height), FLOAT_ROW(color, NOT_NEGATIVE));
#undef STRUCT

#define STRUCT dio_light_desc
FIELD_TABLE(light, CHOICE_ROW(type, DIO_LIGHT_DIRECTIONAL), PLAIN_ROW(parent), PLAIN_ROW(position),
            FLOAT_ROW(direction, ANY_FLOAT), FLOAT_ROW(color, NOT_NEGATIVE, 1),
            FLOAT_ROW(intensity, NOT_NEGATIVE),
            FLOAT_ROW(range, NOT_NEGATIVE, .zero_is_none = true),
            FLOAT_ROW(outer_angle, 0, RIGHT_ANGLE, (float)(DIO_PI / 4)),
            FLOAT_ROW(inner_angle, 0, RIGHT_ANGLE), FLAG_ROW(shadows), FLAG_ROW(no_shadows),
            FLOAT_ROW(radius, NOT_NEGATIVE));
#undef STRUCT

#define STRUCT dio_sprite_desc
FIELD_TABLE(sprite, PLAIN_ROW(texture), FLOAT_ROW(color, NOT_NEGATIVE, 1),
            CHOICE_ROW(facing, DIO_FACING_AXIS), CHOICE_ROW(blending, DIO_BLENDING_ADDITIVE),
            FLOAT_ROW(alpha_cutoff, NOT_NEGATIVE, 0.5f), FLAG_ROW(lit), FLAG_ROW(pixel_size),
            FLAG_ROW(nearest), FLAG_ROW(unpickable),
            FLOAT_ROW(pivot, -FARTHEST_PIVOT, FARTHEST_PIVOT), PLAIN_ROW(columns), PLAIN_ROW(rows),
            PLAIN_ROW(frame_count), FLOAT_ROW(frames_per_second, NOT_NEGATIVE), FLAG_ROW(once),
            PLAIN_ROW(layers), PLAIN_ROW(shader), FLOAT_ROW(soft_distance, NOT_NEGATIVE),
            FLAG_ROW(no_fog));
#undef STRUCT

#define STRUCT dio_override_desc
FIELD_TABLE(override, PLAIN_ROW(fields),
            FLOAT_ROW(multiply, NOT_NEGATIVE, .mask = DIO_FIELD_MULTIPLY),
            FLOAT_ROW(add, NOT_NEGATIVE, .mask = DIO_FIELD_ADD),
            FLOAT_ROW(emissive, NOT_NEGATIVE, .mask = DIO_FIELD_EMISSIVE),
            FLOAT_ROW(opacity, ZERO_TO_ONE, .mask = DIO_FIELD_OPACITY),
            FLOAT_ROW(roughness, ZERO_TO_ONE, .mask = DIO_FIELD_ROUGHNESS),
            FLOAT_ROW(metallic, ZERO_TO_ONE, .mask = DIO_FIELD_METALLIC), PLAIN_ROW(texture),
            FLOAT_ROW(uv_offset, ANY_FLOAT, .mask = DIO_FIELD_UV),
            FLOAT_ROW(uv_scale, ANY_FLOAT, 1, DIO_FIELD_UV),
            FLOAT_ROW(uv_rotation, ANY_FLOAT, .mask = DIO_FIELD_UV),
            FLOAT_ROW(outline, ZERO_TO_ONE, .mask = DIO_FIELD_OUTLINE),
            STRUCT_ROW(rim, rim_fields, .mask = DIO_FIELD_RIM),
            STRUCT_ROW(dissolve, dissolve_fields, .mask = DIO_FIELD_DISSOLVE), FLAG_ROW(unpickable),
            FLAG_ROW(no_shadow), PLAIN_ROW(parameters.keys),
            FLOAT_ROW(parameters.values, ANY_FLOAT, .mask = DIO_FIELD_PARAMETERS),
            FLOAT_ROW(scalar, SCALAR_VALUES, .mask = DIO_FIELD_SCALAR));
#undef STRUCT

bool check_daylight(const subject *about, const dio_daylight *daylight) {
    return fields_check(about, &daylight_fields, daylight, ALL_FIELDS);
}

bool check_fog(const subject *about, const dio_fog *fog) {
    return fields_check(about, &fog_fields, fog, ALL_FIELDS) &&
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
    return check_point(about, "position", light->position) &&
           fields_check(about, &light_fields, light, ALL_FIELDS) &&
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
    return fields_check(about, &sprite_fields, desc, ALL_FIELDS) && check_sheet(about, desc);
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

bool check_sampler(const subject *about, dio_sampler sampler) {
    return fields_check(about, &map_fields, &(dio_map){.sampler = sampler}, ALL_FIELDS);
}

bool check_world(const subject *about, uint32_t world) {
    return world <= DIO_MAX_WORLDS ||
           REFUSE(about, DIO_ERROR_LIMIT, "world %u is past the limit of %u", world,
                  DIO_MAX_WORLDS);
}
