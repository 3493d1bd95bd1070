#include "scene/containers/pool.h"

#include <diorama/memory.h>

#include <string.h>

#define FOR_EACH_COLUMN(column, ids)                                                               \
    for (pool_column * (column) = (ids)->layout.columns; (column)->items_pointer; (column)++)

static void *column_items(const pool_column *column) {
    void *items;
    memcpy(&items, column->items_pointer, sizeof items);
    return items;
}

/* By a quarter, which keeps the slack of a million objects within their memory budget. Each column
 * has a little more than the one before, so they fill up in different frames: copying them all at
 * once would be a hitch. */
static bool grow_column(pool_column *column, size_t number, size_t needed) {
    if (needed <= column->capacity) return true;
    size_t capacity = MAX(needed + needed * number / 40, column->capacity + column->capacity / 4);
    void *items = dio_realloc(column_items(column), capacity * column->item_size);
    if (!items) return false;
    memcpy(column->items_pointer, &items, sizeof items);
    column->capacity = capacity;
    return true;
}

/* The pool's own sets, then its owner's. Null after the last. */
static index_set *set_at(pool *ids, size_t number) {
    index_set *own[] = {&ids->taken, &ids->free, &ids->changed};
    if (number < COUNT_OF(own)) return own[number];
    return number - COUNT_OF(own) < POOL_MAX_SETS ? ids->layout.sets[number - COUNT_OF(own)] : NULL;
}

static bool grow(pool *ids, size_t needed) {
    size_t capacity = SIZE_MAX;
    FOR_EACH_COLUMN(column, ids) {
        if (!grow_column(column, (size_t)(column - ids->layout.columns), needed)) return false;
        capacity = MIN(capacity, column->capacity);
    }
    for (size_t i = 0; set_at(ids, i); i++)
        if (!index_set_reserve(set_at(ids, i), capacity)) return false;
    for (size_t i = 0; set_at(ids, i); i++) index_set_widen(set_at(ids, i), capacity);
    ids->capacity = (uint32_t)capacity;
    return true;
}

bool pool_init(pool *ids, const pool_layout *layout) {
    *ids = (pool){.layout = *layout, .limit = 1, .first_generation = 1};
    if (!layout->most) ids->layout.most = POOL_MAX_ITEMS;
    pool_column *spare = ids->layout.columns;
    while (spare->items_pointer) spare++;
    *spare = (pool_column)POOL_COLUMN(ids->generations);
    if (!grow(ids, 16)) return false;
    FOR_EACH_COLUMN(column, ids) memset(column_items(column), 0, column->item_size);
    return true;
}

void pool_free(pool *ids) {
    FOR_EACH_COLUMN(column, ids) dio_free(column_items(column));
    for (size_t i = 0; set_at(ids, i); i++) index_set_free(set_at(ids, i));
}

bool pool_allows(const pool *ids, size_t count) {
    return count <= ids->layout.most - (ids->limit - 1) + ids->free_count;
}

size_t pool_limit_after(const pool *ids, size_t count) {
    return ids->limit + count - MIN(count, ids->free_count);
}

bool pool_reserve(pool *ids, size_t count) {
    size_t needed = pool_limit_after(ids, count);
    return needed <= ids->capacity || grow(ids, needed);
}
