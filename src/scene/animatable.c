#include "scene/animatable.h"

#include "base/array.h"

#include <float.h>

#define MEMBER(property, type, name, field, low, high)                                             \
    { property, name, offsetof(type, field), FLOATS_IN(type, field), low, high }
#define MATERIAL(field, low, high)                                                                 \
    MEMBER(DIO_PROPERTY_MATERIAL, dio_material_desc, #field, field, low, high)
#define LIGHT(field, low, high) MEMBER(DIO_PROPERTY_LIGHT, dio_light_desc, #field, field, low, high)
#define CAMERA(field, low, high) MEMBER(DIO_PROPERTY_CAMERA, dio_camera, #field, field, low, high)
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is part of a member's name */
#define MAP(map)                                                                                   \
    MATERIAL(map.offset, -FLT_MAX, FLT_MAX), MATERIAL(map.scale, -FLT_MAX, FLT_MAX),               \
        MATERIAL(map.rotation, -FLT_MAX, FLT_MAX)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The least value of a member whose zero would mean "no limit" or "the default". */
#define TINY 1e-6f

static const animatable table[] = {
    {DIO_PROPERTY_POSITION, .width = 3},
    {DIO_PROPERTY_ROTATION, .width = 4},
    {DIO_PROPERTY_SCALE, .width = 3},
    {DIO_PROPERTY_WEIGHTS, .width = 0},
    {DIO_PROPERTY_WEIGHT, .width = 1},
    {DIO_PROPERTY_VISIBLE, .width = 1, .low = 0, .high = 1},

    LIGHT(color, 0, FLT_MAX),
    LIGHT(intensity, 0, FLT_MAX),
    LIGHT(range, TINY, FLT_MAX),
    LIGHT(inner_angle, 0, (float)(DIO_PI / 2)),
    LIGHT(outer_angle, 0, (float)(DIO_PI / 2)),

    CAMERA(fov, TINY, 3.14f),
    CAMERA(ortho_height, TINY, FLT_MAX),
    CAMERA(near_clip, -FLT_MAX, FLT_MAX),
    CAMERA(far_clip, TINY, FLT_MAX),

    MATERIAL(color, 0, FLT_MAX),
    MATERIAL(metallic, 0, 1),
    MATERIAL(roughness, 0, 1),
    MATERIAL(emissive, 0, FLT_MAX),
    MEMBER(DIO_PROPERTY_MATERIAL, animated_material, "emissive_strength", emissive_strength, 0,
           FLT_MAX),
    MATERIAL(normal_scale, -FLT_MAX, FLT_MAX),
    MATERIAL(occlusion_strength, 0, 1),
    MATERIAL(alpha_cutoff, 0, FLT_MAX),
    MATERIAL(rim.color, 0, FLT_MAX),
    MATERIAL(rim.intensity, 0, FLT_MAX),
    MATERIAL(dissolve.amount, 0, 1),
    MATERIAL(specular.factor, 0, 1),
    MATERIAL(specular.color, 0, FLT_MAX),
    MATERIAL(specular.ior, 1, FLT_MAX),
    MATERIAL(clearcoat.factor, 0, 1),
    MATERIAL(clearcoat.roughness, 0, 1),
    MATERIAL(clearcoat.normal_scale, -FLT_MAX, FLT_MAX),
    MATERIAL(sheen.color, 0, FLT_MAX),
    MATERIAL(sheen.roughness, 0, 1),
    MATERIAL(transmission.factor, 0, 1),
    MATERIAL(transmission.thickness, 0, FLT_MAX),
    MATERIAL(transmission.attenuation_color, 0, FLT_MAX),
    MATERIAL(transmission.attenuation_distance, TINY, FLT_MAX),
    MATERIAL(dispersion, 0, FLT_MAX),
    MATERIAL(iridescence.factor, 0, 1),
    MATERIAL(iridescence.ior, 1, FLT_MAX),
    MATERIAL(iridescence.thickness_min, 0, FLT_MAX),
    MATERIAL(iridescence.thickness_max, 0, FLT_MAX),
    MATERIAL(anisotropy.strength, 0, 1),
    MATERIAL(anisotropy.rotation, -FLT_MAX, FLT_MAX),

    MAP(color_map),
    MAP(metal_rough_map),
    MAP(normal_map),
    MAP(occlusion_map),
    MAP(emissive_map),
    MAP(specular.map),
    MAP(specular.color_map),
    MAP(clearcoat.map),
    MAP(clearcoat.roughness_map),
    MAP(clearcoat.normal_map),
    MAP(sheen.color_map),
    MAP(sheen.roughness_map),
    MAP(transmission.map),
    MAP(transmission.thickness_map),
    MAP(iridescence.map),
    MAP(iridescence.thickness_map),
    MAP(anisotropy.map),
    MAP(layer_mask),
};

const animatable *animatable_of(const dio_channel *channel) {
    for (const animatable *row = table; row < table + COUNT_OF(table); row++)
        if (row->property == channel->property &&
            (!row->member || (channel->member && strcmp(row->member, channel->member) == 0)))
            return row;
    return NULL;
}

size_t channel_width(const dio_channel *channel, size_t target_count) {
    size_t width = animatable_of(channel)->width;
    return width ? width : target_count;
}

size_t channel_value_count(const dio_channel *channel) {
    return channel->key_count * (channel->interpolation == DIO_INTERPOLATION_CUBIC ? 3 : 1);
}
