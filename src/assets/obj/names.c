#include "assets/obj/names.h"

#include <diorama/memory.h>

#include <ctype.h>

static int compare_shapes(const scoped_name *a, const scoped_name *b) {
    if (a->scope != b->scope) return a->scope < b->scope ? -1 : 1;
    return (a->text.size > b->text.size) - (a->text.size < b->text.size);
}

static int compare_exactly(const void *first, const void *second) {
    const scoped_name *a = first, *b = second;
    int order = compare_shapes(a, b);
    return order != 0 || a->text.size == 0 ? order
                                           : memcmp(a->text.data, b->text.data, a->text.size);
}

static int compare_ignoring_case(const void *first, const void *second) {
    const scoped_name *a = first, *b = second;
    int order = compare_shapes(a, b);
    for (size_t i = 0; order == 0 && i < a->text.size; i++)
        order = tolower(a->text.data[i]) - tolower(b->text.data[i]);
    return order;
}

static item_order *comparison_of(const name_table *table) {
    return table->any_case ? compare_ignoring_case : compare_exactly;
}

const scoped_name *names_find(const name_table *table, uint32_t scope, byte_span text) {
    return search_tree_find(table->tree, &(scoped_name){text, scope}, comparison_of(table));
}

uint32_t names_add(gltf *file, name_table *table, uint32_t scope, byte_span text) {
    const scoped_name *known = names_find(table, scope, text);
    if (known) return known->number;
    scoped_name *name = gltf_take(file, 1, sizeof *name);
    if (!name) return 0;
    *name = (scoped_name){text, scope, (uint32_t)table->names.count};
    if (ARRAY_PUSH(&table->names, name) &&
        search_tree_add(&table->tree, &file->memory, name, comparison_of(table)))
        return name->number;
    gltf_fail_for_memory(file);
    return 0;
}

void names_free(name_table *table) {
    dio_free(table->names.items);
}
