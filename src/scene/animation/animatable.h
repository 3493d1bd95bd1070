/* What channels can animate: transforms, morph weights, visibility, and the floats that the field
 * tables of materials, lights and cameras list. */
#ifndef DIORAMA_SCENE_ANIMATION_ANIMATABLE_H
#define DIORAMA_SCENE_ANIMATION_ANIMATABLE_H

#include <diorama/material.h>
#include <diorama/model.h>

/* What the members of DIO_PROPERTY_MATERIAL lie in. */
typedef struct animated_material {
    dio_material_desc desc;
    float emissive_strength; /* multiplies desc.emissive */
} animated_material;

typedef struct animatable {
    bool exists; /* else the property has no such member */
    dio_property property;
    char member[48]; /* empty, unless the property has members */
    size_t offset;   /* in an animated_material, a dio_light_desc or a dio_camera */
    size_t width;    /* floats in a value. Zero: one for each morph target */
    float low, high; /* what the scene clamps the values that it works out to */
} animatable;

animatable animatable_of(const dio_channel *channel);

/* Engines pose joints and morph weights. The scene works out all other properties. */
static inline bool moves_joint(dio_property property) {
    return property <= DIO_PROPERTY_SCALE;
}

static inline bool morphs(dio_property property) {
    return property == DIO_PROPERTY_WEIGHTS || property == DIO_PROPERTY_WEIGHT;
}

static inline bool needs_slot(dio_property property) {
    return !moves_joint(property) && !morphs(property);
}

/* The floats in one of a checked channel's values, and how many values it has. */
size_t channel_width(const dio_channel *channel, size_t target_count);
size_t channel_value_count(const dio_channel *channel);

#endif
