#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

bool variants_init(variant_store *variants) {
    return resource_pool_init(&variants->pool, "model", 0,
                              (pool_column)POOL_COLUMN(variants->items));
}

static void free_set(variant_set *set) {
    for (size_t i = 0; i < set->node_count; i++) shared_release(set->nodes[i].others);
    name_list_free(&set->names);
    dio_free(set->nodes);
}

void variants_free(variant_store *variants) {
    FOR_EACH_IN(index, &variants->pool.ids.taken) free_set(&variants->items[index]);
    pool_free(&variants->pool.ids);
}

static void material_retain(dio_scene *scene, uint32_t index) {
    resource_retain(&scene->materials.pool, index);
}

static void visit_materials(dio_scene *scene, const variant_set *set,
                            void (*visit)(dio_scene *, uint32_t)) {
    for (const node_variants *node = set->nodes; node < set->nodes + set->node_count; node++) {
        if (!node->others) continue;
        visit(scene, node->own);
        for (size_t i = 0; i < set->names.count; i++) visit(scene, node->others[i].index);
    }
}

bool variants_create(const subject *about, const dio_model_desc *desc, uint32_t *index) {
    variant_store *variants = &about->scene->variants;
    if (desc->variant_count == 0) return true;
    if (!check_room(about, &variants->pool.ids, 1)) return false;
    variant_set set = {.nodes = dio_calloc(desc->node_count + 1, sizeof *set.nodes)};
    if (!set.nodes || !name_list_reserve(&set.names, desc->variant_count))
        return free_set(&set), REFUSE_MEMORY(about);
    for (size_t i = 0; i < desc->variant_count; i++) name_list_add(&set.names, desc->variants[i]);
    for (; set.node_count < desc->node_count; set.node_count++) {
        const dio_model_node *node = &desc->nodes[set.node_count];
        set.nodes[set.node_count] =
            (node_variants){node->material.index, shared_retain(node->variant_materials)};
    }
    visit_materials(about->scene, &set, material_retain);
    *index = resource_take(&variants->pool);
    variants->items[*index] = set;
    return true;
}

void variants_release(dio_scene *scene, uint32_t index) {
    variant_store *variants = &scene->variants;
    if (!resource_release(&variants->pool, index)) return;
    pool_retire(&variants->pool.ids, index);
    visit_materials(scene, &variants->items[index], material_release);
    free_set(&variants->items[index]);
}

bool dio_object_set_variant(dio_scene *scene, dio_object root, const char *variant) {
    if (!SCENE_HAS(scene, objects.ids, root)) return false;
    const object_store *objects = &scene->objects;
    const variant_set *set = &scene->variants.items[object_role_of(objects, root.index).variants];
    size_t chosen = variant ? name_list_find(&set->names, variant) : 0;
    if (variant && chosen == set->names.count) {
        subject about = about_object(scene, root.index);
        return record_unknown_name(&about, "variant", variant, &set->names), false;
    }
    for (uint32_t at = root.index; at && set->names.count;
         at = next_part(objects, root.index, at)) {
        uint32_t node = object_role_of(objects, at).node;
        const node_variants *own = node ? &set->nodes[node - 1] : NULL;
        if (!own || !own->others) continue;
        uint32_t other = variant ? own->others[chosen].index : 0;
        object_set_material(scene, at, other ? other : own->own);
    }
    return true;
}
