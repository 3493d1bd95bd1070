/* Linear probing, at most half full. */
#include "base/hash_table.h"

#include "base/array.h"
#include "base/hash.h"

#include <diorama/memory.h>

typedef struct hash_entry {
    uint64_t key;
    const void *value;
} hash_entry;

/* Seeded with an address, so that a file cannot choose keys that pile up. A hash's lowest bit is
 * always set. */
static size_t home_of(const hash_table *table, uint64_t key) {
    return (hash_combine((uintptr_t)table->entries, key) >> 1) & (table->capacity - 1);
}

static hash_entry *place_of(const hash_table *table, uint64_t key) {
    size_t at = home_of(table, key);
    while (table->entries[at].key && table->entries[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->entries[at];
}

void *hash_table_find(const hash_table *table, uint64_t key) {
    return table->count > 0 && key ? (void *)place_of(table, key)->value : NULL;
}

static bool grow(hash_table *table) {
    hash_table larger = {.count = table->count, .capacity = MAX(2 * table->capacity, 16)};
    larger.entries = dio_calloc(larger.capacity, sizeof *larger.entries);
    if (!larger.entries) return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].key) *place_of(&larger, table->entries[i].key) = table->entries[i];
    dio_free(table->entries);
    *table = larger;
    return true;
}

bool hash_table_set(hash_table *table, uint64_t key, const void *value) {
    if (2 * table->count >= table->capacity && !grow(table)) return false;
    hash_entry *entry = place_of(table, key);
    table->count += entry->key == 0;
    *entry = (hash_entry){key, value};
    return true;
}

/* The entries that follow are put in again, so that none lies beyond a gap. */
void hash_table_remove(hash_table *table, uint64_t key, const void *value) {
    if (!value || hash_table_find(table, key) != value) return;
    size_t at = (size_t)(place_of(table, key) - table->entries);
    table->entries[at] = (hash_entry){0};
    while (table->entries[at = (at + 1) & (table->capacity - 1)].key) {
        hash_entry moved = table->entries[at];
        table->entries[at] = (hash_entry){0};
        *place_of(table, moved.key) = moved;
    }
    if (--table->count == 0) hash_table_clear(table);
}

void hash_table_clear(hash_table *table) {
    dio_free(table->entries);
    *table = (hash_table){0};
}
