/* The ranges of values that the scene takes from callers, and a packet may therefore hold. None of
 * these looks at ids. */
#ifndef DIORAMA_PACKET_VALUES_H
#define DIORAMA_PACKET_VALUES_H

#include "packet/fields.h"

#include <diorama/billboard.h>
#include <diorama/light.h>
#include <diorama/override.h>

#define WIDEST_LINE 256.0f
#define FARTHEST_PIXEL 1e6f
#define HUD_SCALES 0.25f, 16

static inline size_t pixel_count(const dio_environment_desc *desc) {
    return (size_t)desc->width * desc->height;
}

extern const field_table daylight_fields, fog_fields, light_fields, sprite_fields, override_fields;

bool check_daylight(const subject *about, const dio_daylight *daylight);
bool check_fog(const subject *about, const dio_fog *fog);
bool check_environment(const subject *about, const dio_environment_desc *desc);
bool check_light_values(const subject *about, const dio_light_desc *light);
bool check_sprite_values(const subject *about, const dio_sprite_desc *desc);
bool check_sampler(const subject *about, dio_sampler sampler);
bool check_world(const subject *about, uint32_t world);
bool check_override_fields(const subject *about, uint32_t fields);

/* `clamps` lets through the overshoot that the caller will clamp. */
bool check_billboard_entry(const subject *about, const dio_billboard_arrays *given, size_t i,
                           bool clamps);

#endif
