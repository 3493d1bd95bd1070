#include "scene/pool.h"

#include <diorama/memory.h>

#include <string.h>

static void *column_items(pool_column column) {
    void *items;
    memcpy(&items, column.items_pointer, sizeof items);
    return items;
}

static bool grow_column(pool_column column, size_t capacity) {
    void *items = dio_realloc(column_items(column), capacity * column.item_size);
    if (items) memcpy(column.items_pointer, &items, sizeof items);
    return items != NULL;
}

/* The pool's own sets, then its owner's. Null after the last. */
static index_set *set_at(pool *ids, size_t number) {
    index_set *own[] = {&ids->taken, &ids->free, &ids->changed};
    if (number < COUNT_OF(own)) return own[number];
    return number - COUNT_OF(own) < POOL_MAX_SETS ? ids->layout.sets[number - COUNT_OF(own)] : NULL;
}

static bool grow(pool *ids, size_t capacity) {
    const pool_layout *layout = &ids->layout;
    for (size_t i = 0; i < POOL_MAX_COLUMNS && layout->columns[i].items_pointer; i++)
        if (!grow_column(layout->columns[i], capacity)) return false;
    for (size_t i = 0; set_at(ids, i); i++)
        if (!index_set_reserve(set_at(ids, i), capacity)) return false;
    if (!grow_column((pool_column)POOL_COLUMN(ids->generations), capacity)) return false;
    for (size_t i = 0; set_at(ids, i); i++) index_set_widen(set_at(ids, i), capacity);
    ids->capacity = (uint32_t)capacity;
    return true;
}

bool pool_init(pool *ids, const pool_layout *layout) {
    *ids = (pool){.layout = *layout, .limit = 1};
    if (!layout->most) ids->layout.most = POOL_MAX_ITEMS;
    if (!grow(ids, 16)) return false;
    ids->generations[0] = 0;
    for (size_t i = 0; i < POOL_MAX_COLUMNS && layout->columns[i].items_pointer; i++)
        memset(column_items(layout->columns[i]), 0, layout->columns[i].item_size);
    return true;
}

void pool_free(pool *ids) {
    const pool_layout *layout = &ids->layout;
    for (size_t i = 0; i < POOL_MAX_COLUMNS && layout->columns[i].items_pointer; i++)
        dio_free(column_items(layout->columns[i]));
    for (size_t i = 0; set_at(ids, i); i++) index_set_free(set_at(ids, i));
    dio_free(ids->generations);
}

bool pool_allows(const pool *ids, size_t count) {
    return count <= ids->layout.most - (ids->limit - 1) + ids->free_count;
}

size_t pool_limit_after(const pool *ids, size_t count) {
    return ids->limit + count - MIN(count, ids->free_count);
}

/* Growing by a quarter keeps the slack of a million objects within their memory budget. */
bool pool_reserve(pool *ids, size_t count) {
    size_t needed = pool_limit_after(ids, count);
    return needed <= ids->capacity || grow(ids, MAX(needed, ids->capacity + ids->capacity / 4));
}
