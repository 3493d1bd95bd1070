#include "scene/animation/slots.h"

#include "base/array.h"

#include <diorama/memory.h>

#include <stdlib.h>

static property_slot key_of(const dio_channel *channel) {
    bool of_material = channel->property == DIO_PROPERTY_MATERIAL;
    return (property_slot){animatable_of(channel),
                           of_material ? channel->material.index : channel->node};
}

static uint64_t run_key(dio_property property, uint32_t owner) {
    return (uint64_t)property << 32 | owner;
}

static uint64_t run_key_of(const property_slot *slot) {
    return run_key(slot->what.property, slot->owner);
}

static int compare_slots(const void *left, const void *right) {
    const property_slot *a = left, *b = right;
    if (run_key_of(a) != run_key_of(b)) return run_key_of(a) < run_key_of(b) ? -1 : 1;
    return strcmp(a->what.member, b->what.member);
}

typedef ARRAY(property_slot) slot_array;

static bool gather(const dio_model_desc *desc, slot_array *all) {
    for (size_t i = 0; i < desc->clip_count; i++) {
        for (size_t at = 0; at < desc->clips[i].channel_count; at++) {
            const dio_channel *channel = &desc->clips[i].channels[at];
            if (needs_slot(channel->property) && !ARRAY_PUSH(all, key_of(channel))) return false;
        }
    }
    return true;
}

static void keep_distinct(slot_list *slots, size_t count) {
    qsort(slots->items, count, sizeof *slots->items, compare_slots);
    for (size_t i = 0; i < count; i++) {
        property_slot slot = slots->items[i];
        if (i > 0 && compare_slots(&slot, &slots->items[slots->count - 1]) == 0) continue;
        slot.first = slots->float_count;
        slots->items[slots->count++] = slot;
        slots->float_count += (uint32_t)slot.what.width;
    }
}

/* The slots of visibility come first, and in the order of their nodes. */
static bool link_visibility(const dio_model_desc *desc, slot_list *slots) {
    if (slots->items[0].what.property != DIO_PROPERTY_VISIBLE) return true;
    uint32_t *nearest = slots->node_visibility = dio_calloc(desc->node_count, sizeof *nearest);
    for (uint32_t node = 0, next = 0; nearest && node < desc->node_count; node++) {
        uint32_t parent = desc->nodes[node].parent;
        nearest[node] = parent ? nearest[parent - 1] : 0;
        if (next == slots->count ||
            run_key_of(&slots->items[next]) != run_key(DIO_PROPERTY_VISIBLE, node))
            continue;
        slots->items[next].above = nearest[node];
        nearest[node] = ++next;
    }
    return nearest != NULL;
}

bool slots_create(const dio_model_desc *desc, slot_list *out) {
    slot_array all = {0};
    bool gathered = gather(desc, &all);
    *out = (slot_list){all.items};
    if (!gathered || all.count == 0) return gathered;
    keep_distinct(out, all.count);
    return link_visibility(desc, out);
}

void slots_free(slot_list *slots) {
    dio_free(slots->items);
    dio_free(slots->node_visibility);
}

slot_run slot_run_at(const slot_list *slots, const property_slot *begin) {
    if (slots->count == 0) return (slot_run){0};
    const property_slot *end = begin;
    while (end < slots->items + slots->count && run_key_of(end) == run_key_of(begin)) end++;
    return (slot_run){begin, end};
}

slot_run slots_of(const slot_list *slots, dio_property property, uint32_t owner) {
    uint64_t key = run_key(property, owner);
    uint32_t first = 0;
    for (uint32_t beyond = slots->count; first < beyond;) {
        uint32_t middle = first + (beyond - first) / 2;
        if (run_key_of(&slots->items[middle]) < key)
            first = middle + 1;
        else
            beyond = middle;
    }
    bool found = first < slots->count && run_key_of(&slots->items[first]) == key;
    return found ? slot_run_at(slots, &slots->items[first]) : (slot_run){0};
}

const property_slot *slot_of_channel(const slot_list *slots, const dio_channel *channel) {
    property_slot key = key_of(channel);
    return slots->count ? bsearch(&key, slots->items, slots->count, sizeof key, compare_slots)
                        : NULL;
}
