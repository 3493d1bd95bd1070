/* A model's named sets of materials, which its copies keep after the model has gone. */
#ifndef DIORAMA_SCENE_MODELS_VARIANTS_H
#define DIORAMA_SCENE_MODELS_VARIANTS_H

#include "scene/resources/resources.h"

typedef struct node_variants {
    uint32_t own;
    const dio_material *others; /* shared, with one for each variant. Null: it has no variants */
} node_variants;

typedef struct variant_set {
    name_list names;
    size_t node_count;
    node_variants *nodes;
} variant_set;

/* A set's users are its model and the roots of its copies. It is a user of its materials. */
typedef struct variant_store {
    resource_pool pool;
    variant_set *items;
} variant_store;

bool variants_init(variant_store *variants);
void variants_free(variant_store *variants);

/* `desc` is a stored model's. `index` is left alone if it has no variants. */
bool variants_create(const subject *about, const dio_model_desc *desc, uint32_t *index);
void variants_release(dio_scene *scene, uint32_t index);

#endif
