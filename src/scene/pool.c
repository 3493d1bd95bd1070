#include "scene/pool.h"

#include "base/array.h"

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

static bool grow(pool *ids, size_t capacity) {
    const pool_layout *layout = &ids->layout;
    for (size_t i = 0; i < POOL_MAX_COLUMNS && layout->columns[i].items_pointer; i++)
        if (!grow_column(layout->columns[i], capacity)) return false;
    for (size_t i = 0; i < POOL_MAX_SETS && layout->sets[i]; i++)
        if (!index_set_reserve(layout->sets[i], capacity)) return false;
    if (!grow_column((pool_column)POOL_COLUMN(ids->generations), capacity) ||
        !index_set_reserve(&ids->taken, capacity) || !index_set_reserve(&ids->free, capacity) ||
        !index_set_reserve(&ids->changed, capacity))
        return false;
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
    for (size_t i = 0; i < POOL_MAX_SETS && layout->sets[i]; i++) index_set_free(layout->sets[i]);
    dio_free(ids->generations);
    index_set_free(&ids->taken);
    index_set_free(&ids->free);
    index_set_free(&ids->changed);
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

uint32_t pool_take(pool *ids) {
    uint32_t index;
    if (ids->free_count) {
        index = ids->below_free = index_set_next(&ids->free, &ids->free, ids->below_free);
        index_set_remove(&ids->free, index);
        ids->free_count--;
        ids->generations[index]++;
    } else {
        index = ids->below_free = ids->limit++;
        ids->generations[index] = 1;
    }
    index_set_add(&ids->taken, index);
    ids->live_count++;
    return index;
}

void pool_retire(pool *ids, uint32_t index) {
    ids->generations[index]++;
    ids->live_count--;
}

void pool_recycle(pool *ids, uint32_t index) {
    index_set_remove(&ids->taken, index);
    if (ids->generations[index] == 0) return; /* wrapped round: reuse would revive old ids */
    index_set_add(&ids->free, index);
    ids->free_count++;
    ids->below_free = MIN(ids->below_free, index - 1);
}
