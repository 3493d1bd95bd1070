/* Rim light and dissolve, which both materials and overrides have. */
#ifndef DIORAMA_PACKET_EFFECTS_H
#define DIORAMA_PACKET_EFFECTS_H

#include "packet/float_fields.h"

#include <diorama/override.h>

/* Entries for the table of a `type` with the members `rim` and `dissolve`. */
#define EFFECT_FIELDS(type)                                                                        \
    FLOAT_FIELD(type, rim.color, NOT_NEGATIVE, 1, DIO_FIELD_RIM),                                  \
        FLOAT_FIELD(type, rim.width, NOT_NEGATIVE, 0.33f, DIO_FIELD_RIM),                          \
        FLOAT_FIELD(type, rim.intensity, NOT_NEGATIVE, 0, DIO_FIELD_RIM),                          \
        FLOAT_FIELD(type, rim.noise, 0, 1, 0, DIO_FIELD_RIM),                                      \
        FLOAT_FIELD(type, rim.noise_scale, NOT_NEGATIVE, 1, DIO_FIELD_RIM),                        \
        FLOAT_FIELD(type, rim.noise_scroll, ANY_FLOAT, 0, DIO_FIELD_RIM),                          \
        FLOAT_FIELD(type, dissolve.amount, 0, 1, 0, DIO_FIELD_DISSOLVE),                           \
        FLOAT_FIELD(type, dissolve.scale, NOT_NEGATIVE, 1, DIO_FIELD_DISSOLVE),                    \
        FLOAT_FIELD(type, dissolve.edge_width, NOT_NEGATIVE, 0, DIO_FIELD_DISSOLVE),               \
        FLOAT_FIELD(type, dissolve.edge_color, NOT_NEGATIVE, 0, DIO_FIELD_DISSOLVE)

#endif
