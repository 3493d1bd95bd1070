/* The metal-rough model of the glTF 2.0 specification, appendix B. */
#ifndef DIORAMA_TEST_REFLECTANCE_H
#define DIORAMA_TEST_REFLECTANCE_H

#include "vectors.h"

#include <diorama/light.h>
#include <diorama/material.h>

/* sRGB levels by which an engine may stray: rounding, packed normals, and the choice of Smith
 * term, whose two usual forms agree this well within 25 degrees of the normal. */
#define SHADING_LEVELS 2.0

/* Directions point away from the surface, and may have any length. */
typedef struct lighting {
    vector normal, to_eye, to_light;
    dio_rgb light; /* colour times lux */
} lighting;

/* The light that reaches the eye, from the material's factors alone. */
dio_rgb reflected(const dio_material_desc *material, lighting at);

/* Makes `at`'s light the scene's sun, under a black sky. */
void light_by_sun_alone(dio_scene *scene, lighting at);

#endif
