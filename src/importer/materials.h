/* Materials, which the importer only describes. */
#ifndef DIORAMA_IMPORTER_MATERIALS_H
#define DIORAMA_IMPORTER_MATERIALS_H

#include "assets/phong.h"
#include "importer/import.h"

enum { MAX_UV_SETS = 2 };

typedef struct material {
    json number;
    const char *uv_names[MAX_UV_SETS]; /* what its maps call their coordinates. Null: unused */
} material;

/* Which of the material's sets has that name. The first ones asked for get the names. */
uint32_t material_uv_set(import *im, material *m, const char *name);

/* Adds it to the draft, and sets its number. */
void material_describe(import *im, material *m, const phong_material *values);

/* The number of the material for what has none. */
json material_plain(import *im, bool has_vertex_colors);

static inline dio_rgb color_from(const double values[3], double factor) {
    return (dio_rgb){(float)(values[0] * factor), (float)(values[1] * factor),
                     (float)(values[2] * factor)};
}

#endif
