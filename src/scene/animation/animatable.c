#include "scene/animation/animatable.h"

#include "packet/material_fields.h"
#include "packet/values.h"

#include <assert.h>

#include <float.h>

/* The least value of a member whose zero would mean "no limit" or "the default". */
#define TINY 1e-6f

#define STRUCT dio_camera
FIELD_TABLE(animated_camera, FLOAT_ROW(fov, TINY, 3.14f), FLOAT_ROW(ortho_height, TINY, FLT_MAX),
            FLOAT_ROW(near_clip, ANY_FLOAT), FLOAT_ROW(far_clip, TINY, FLT_MAX));
#undef STRUCT

#define STRUCT animated_material
FIELD_TABLE(animated_material, FLOAT_ROW(emissive_strength, NOT_NEGATIVE));
#undef STRUCT

static field find_member(dio_property property, const char *member) {
    if (property == DIO_PROPERTY_LIGHT) return fields_find_floats(&light_fields, member);
    if (property == DIO_PROPERTY_CAMERA) return fields_find_floats(&animated_camera_fields, member);
    field found = fields_find_floats(&material_fields, member);
    return found.name ? found : fields_find_floats(&animated_material_fields, member);
}

animatable animatable_of(const dio_channel *channel) {
    static const size_t widths[] = {
        [DIO_PROPERTY_POSITION] = 3, [DIO_PROPERTY_ROTATION] = 4, [DIO_PROPERTY_SCALE] = 3,
        [DIO_PROPERTY_WEIGHTS] = 0,  [DIO_PROPERTY_WEIGHT] = 1,   [DIO_PROPERTY_VISIBLE] = 1};
    dio_property property = channel->property;
    if (property < COUNT_OF(widths))
        return (animatable){true, property, .width = widths[property], .high = 1};
    field row = channel->member ? find_member(property, channel->member) : (field){0};
    if (!row.name) return (animatable){0};
    animatable found = {true,
                        property,
                        .offset = row.offset,
                        .width = row.size / sizeof(float),
                        .low = row.zero_is_none ? TINY : row.low,
                        .high = row.high};
    assert(strlen(channel->member) < sizeof found.member);
    memcpy(found.member, channel->member, strlen(channel->member));
    return found;
}

size_t channel_width(const dio_channel *channel, size_t target_count) {
    size_t width = animatable_of(channel).width;
    return width ? width : target_count;
}

size_t channel_value_count(const dio_channel *channel) {
    return channel->key_count * (channel->interpolation == DIO_INTERPOLATION_CUBIC ? 3 : 1);
}
