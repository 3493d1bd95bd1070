/* The fields of a material: their defaults, their ranges, and which of them hold textures. */
#ifndef DIORAMA_SCENE_MATERIAL_FIELDS_H
#define DIORAMA_SCENE_MATERIAL_FIELDS_H

#include "scene/validate.h"

#include <diorama/material.h>

enum { MATERIAL_TEXTURES = 19 };

dio_texture material_texture(const dio_material_desc *material, size_t i);

/* `given` may be null. The padding of `material` comes out zero, so that packets can copy it. */
void material_fill_in(const dio_material_desc *given, dio_material_desc *material);

/* Checks all but the layers. A texture that `previous` has may have a stale id, so that a material
 * can always be read, edited and written back. */
bool check_material_fields(dio_scene *scene, const dio_material_desc *material,
                           const dio_material_desc *previous);

#endif
