#include "scene/containers/lookup.h"

#include <diorama/memory.h>

#include <string.h>

/* Multiplying carries low bits up, and the shift brings high bits down. */
uint32_t lookup_hash(const void *data, size_t size) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15u;
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        hash = (hash ^ word) * golden_ratio;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * golden_ratio >> 32);
}

static uint32_t *bucket_of(const lookup *table, uint32_t hash) {
    return &table->buckets[hash & (table->bucket_count - 1)];
}

bool lookup_reserve(lookup *table, size_t count) {
    if (count <= table->bucket_count) return true;
    lookup grown = {table->links, .bucket_count = 16};
    while (grown.bucket_count < count) grown.bucket_count *= 2;
    grown.buckets = dio_calloc(grown.bucket_count, sizeof *grown.buckets);
    if (!grown.buckets) return false;
    for (size_t bucket = 0; bucket < table->bucket_count; bucket++) {
        for (uint32_t index = table->buckets[bucket], next; index; index = next) {
            next = table->links[index].next;
            lookup_add(&grown, index, table->links[index].hash);
        }
    }
    dio_free(table->buckets);
    *table = grown;
    return true;
}

void lookup_add(lookup *table, uint32_t index, uint32_t hash) {
    uint32_t *bucket = bucket_of(table, hash);
    table->links[index] = (lookup_link){hash, *bucket};
    *bucket = index;
}

void lookup_remove(lookup *table, uint32_t index) {
    uint32_t *at = bucket_of(table, table->links[index].hash);
    while (*at != index) at = &table->links[*at].next;
    *at = table->links[index].next;
}

uint32_t lookup_next(const lookup *table, uint32_t hash, uint32_t after) {
    if (table->bucket_count == 0) return 0;
    uint32_t index = after ? table->links[after].next : *bucket_of(table, hash);
    while (index && table->links[index].hash != hash) index = table->links[index].next;
    return index;
}
