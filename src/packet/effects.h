/* Rim light and dissolve, which both materials and overrides have. */
#ifndef DIORAMA_PACKET_EFFECTS_H
#define DIORAMA_PACKET_EFFECTS_H

#include "packet/checks.h"

#include <diorama/material.h>

dio_rim rim_with_defaults(dio_rim rim);
dio_dissolve dissolve_with_defaults(dio_dissolve dissolve);

/* Checks all but the noise texture. */
bool check_rim(const subject *about, const dio_rim *rim);
bool check_dissolve(const subject *about, const dio_dissolve *dissolve);

#endif
