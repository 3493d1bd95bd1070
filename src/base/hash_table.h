/* A hash table from 64-bit keys, which are never zero, to pointers. */
#ifndef DIORAMA_BASE_HASH_TABLE_H
#define DIORAMA_BASE_HASH_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is empty. It holds no memory while it has no entries. */
typedef struct hash_table {
    struct hash_entry *entries;
    size_t count, capacity;
} hash_table;

/* Null if the key is absent, as zero always is. */
void *hash_table_find(const hash_table *table, uint64_t key);

/* Adds or replaces. False when memory runs out. */
bool hash_table_set(hash_table *table, uint64_t key, const void *value);

/* Does nothing unless the key has that value. */
void hash_table_remove(hash_table *table, uint64_t key, const void *value);

void hash_table_clear(hash_table *table);

#endif
