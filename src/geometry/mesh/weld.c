#include "geometry/mesh/weld.h"

#include "base/array.h"
#include "base/parallel.h"

#include <diorama/memory.h>

#include <stdatomic.h>
#include <string.h>

enum { ITEMS_PER_JOB = 1 << 15, LOOK_AHEAD = 16 };

typedef struct weld_table {
    const weld_stream *streams;
    size_t stream_count;
    _Atomic uint32_t *slots; /* one more than the lowest index with the slot's key; zero if free */
    uint32_t mask;
    uint32_t *slot_of_item;
} weld_table;

static uint32_t key_word(const weld_stream *stream, size_t item, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)stream->data + item * stream->stride + offset, sizeof word);
    return word;
}

static uint32_t hash_key(const weld_table *table, size_t item) {
    uint64_t hash = 0;
    for (const weld_stream *s = table->streams; s < table->streams + table->stream_count; s++)
        for (size_t offset = 0; offset < s->size; offset += 4)
            hash = (hash ^ hash >> 32 ^ key_word(s, item, offset)) * 0x9E3779B97F4A7C15u;
    return (uint32_t)(hash >> 32);
}

static bool keys_equal(const weld_table *table, size_t a, size_t b) {
    for (const weld_stream *s = table->streams; s < table->streams + table->stream_count; s++)
        for (size_t offset = 0; offset < s->size; offset += 4)
            if (key_word(s, a, offset) != key_word(s, b, offset)) return false;
    return true;
}

/* The lowest index wins a slot, so the order in which threads arrive does not matter. */
static bool claim_slot(const weld_table *table, uint32_t slot, uint32_t item) {
    uint32_t held = atomic_load(&table->slots[slot]);
    do {
        if (held && !keys_equal(table, held - 1, item)) return false;
        if (held && held <= item) return true;
    } while (!atomic_compare_exchange_weak(&table->slots[slot], &held, item + 1));
    return true;
}

/* A claim stalls the processor until its slot has come from memory, so slots are sent for early. */
static void insert_items(void *context, size_t begin, size_t end) {
    const weld_table *table = context;
    uint32_t *slots = table->slot_of_item;
    for (size_t item = begin; item < end; item++) slots[item] = hash_key(table, item) & table->mask;
    for (size_t item = begin; item < end; item++) {
        __builtin_prefetch((const void *)&table->slots[slots[MIN(item + LOOK_AHEAD, end - 1)]]);
        while (!claim_slot(table, slots[item], (uint32_t)item))
            slots[item] = (slots[item] + 1) & table->mask;
    }
}

static void replace_slots_by_holders(void *context, size_t begin, size_t end) {
    const weld_table *table = context;
    for (size_t item = begin; item < end; item++)
        table->slot_of_item[item] = atomic_load(&table->slots[table->slot_of_item[item]]) - 1;
}

size_t weld(const weld_stream *streams, size_t stream_count, size_t count, uint32_t *numbers) {
    size_t slot_count = 16;
    while (slot_count < 2 * count) slot_count *= 2;
    weld_table table = {streams, stream_count, dio_calloc(slot_count, sizeof *table.slots),
                        (uint32_t)(slot_count - 1), numbers};
    if (!table.slots) return 0;
    parallel_for(count, ITEMS_PER_JOB, insert_items, &table);
    parallel_for(count, ITEMS_PER_JOB, replace_slots_by_holders, &table);
    dio_free((void *)table.slots);

    uint32_t used = 0;
    for (size_t item = 0; item < count; item++)
        numbers[item] = numbers[item] == item ? used++ : numbers[numbers[item]];
    return used;
}
