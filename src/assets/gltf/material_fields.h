/* The kinds of member that materials and their extensions are made of. Where the API reads zero as
 * "default", a zero in the file is put another way to the same effect. */
#ifndef DIORAMA_ASSETS_GLTF_MATERIAL_FIELDS_H
#define DIORAMA_ASSETS_GLTF_MATERIAL_FIELDS_H

#include "assets/gltf/material.h"

/* Clamped to 0 and 1. */
dio_rgba gltf_base_color(element from, const char *key);

typedef enum map_content { MAP_OF_COLOR, MAP_OF_DATA } map_content;

/* `map` lies in the material's desc, and gets its texture when the material's job runs. */
void gltf_read_map(element from, const char *key, map_content content, gltf_material *material,
                   dio_map *map);
void gltf_read_normal_map(element from, const char *key, gltf_material *material, dio_map *map,
                          float *scale);

#endif
