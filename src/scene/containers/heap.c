#include "scene/containers/heap.h"

static void put(heap *queue, uint32_t place, heap_entry entry) {
    queue->entries[place] = entry;
    queue->places[entry.index] = place;
}

/* Moves a hole up or down to where `entry` belongs, and fills it. */
static void sift(heap *queue, uint32_t hole, heap_entry entry) {
    const heap_entry *entries = queue->entries;
    for (; hole > 1 && entries[hole / 2].key > entry.key; hole /= 2)
        put(queue, hole, entries[hole / 2]);
    for (uint32_t child; (child = 2 * hole) <= queue->count; hole = child) {
        child += child < queue->count && entries[child + 1].key < entries[child].key;
        if (entries[child].key >= entry.key) break;
        put(queue, hole, entries[child]);
    }
    put(queue, hole, entry);
}

void heap_add(heap *queue, uint32_t index, double key) {
    sift(queue, ++queue->count, (heap_entry){key, index});
}

void heap_remove(heap *queue, uint32_t index) {
    heap_entry last = queue->entries[queue->count--];
    if (last.index != index) sift(queue, queue->places[index], last);
}

uint32_t heap_top_within(const heap *queue, double most) {
    return queue->count == 0 || queue->entries[1].key > most ? 0 : queue->entries[1].index;
}
