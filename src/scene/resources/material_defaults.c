/* A material to start from, in which zero means zero. */
#include "packet/material_fields.h"

dio_material_desc dio_material_defaults(void) {
    dio_material_desc material;
    material_fill_in(NULL, &material);
    material.zero_means_zero = true;
    return material;
}
