/* The fields of a material: their defaults, their ranges, and which of them hold textures. */
#ifndef DIORAMA_PACKET_MATERIAL_FIELDS_H
#define DIORAMA_PACKET_MATERIAL_FIELDS_H

#include "base/array.h"
#include "packet/fields.h"
#include "packet/material_parameters.h"

#include <diorama/material.h>

#define NUMBER_MAP(NAME, member) MATERIAL_MAP_##NAME,

enum {
    MATERIAL_MAPS(NUMBER_MAP) MATERIAL_MAP_COUNT,
    MATERIAL_TEXTURES, /* the maps', then the rim's */
    LAYER_COUNT = COUNT_OF((dio_material_desc){0}.layers)
};

extern const field_table material_fields, map_fields, rim_fields, dissolve_fields;

const dio_map *material_map(const dio_material_desc *material, size_t i);
dio_texture material_texture(const dio_material_desc *material, size_t i);
void material_set_texture(dio_material_desc *material, size_t i, dio_texture texture);

/* What errors call the place of that texture, such as "material color_map". */
const char *material_texture_place(size_t i);

bool material_is_layered(const dio_material_desc *material);

/* `given` may be null. The padding of `material` comes out zero, so that packets can copy it. */
void material_fill_in(const dio_material_desc *given, dio_material_desc *material);

/* Checks all but the ids of textures and layers. */
bool check_material_values(const subject *about, const dio_material_desc *material);

#endif
