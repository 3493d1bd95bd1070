#include "scene/containers/names.h"

#include "base/hash.h"
#include "scene/containers/shared.h"

#include <diorama/memory.h>

#include <stdio.h>

/* With a quoted subject, the list and the unknown name, a message still has room for its end. */
enum { LIST_SIZE = 448, LIST_END_SIZE = 32 };

/* Mixed once more so that the low bits depend on the high ones. */
uint32_t text_hash(const char *text) {
    uint32_t hash = hash_bytes(text, strlen(text));
    return lookup_hash(&hash, sizeof hash);
}

bool name_list_reserve(name_list *list, size_t count) {
    if (count <= list->capacity) return true;
    size_t capacity = list->capacity, link_capacity = 0;
    if (!array_reserve((void *)&list->names, &capacity, count, sizeof *list->names) ||
        !array_reserve(&list->table.links, &link_capacity, capacity + 1, sizeof(lookup_link)) ||
        !lookup_reserve(&list->table, capacity))
        return false;
    list->capacity = capacity;
    return true;
}

void name_list_add(name_list *list, const char *name) {
    bool is_first = name && name_list_find(list, name) == list->count;
    list->names[list->count++] = shared_retain(name);
    if (is_first) lookup_add(&list->table, (uint32_t)list->count, text_hash(name));
}

void name_list_free(name_list *list) {
    for (size_t i = 0; i < list->count; i++) shared_release(list->names[i]);
    dio_free((void *)list->names);
    dio_free(list->table.links);
    dio_free(list->table.buckets);
}

size_t name_list_find(const name_list *list, const char *name) {
    for (uint32_t hash = text_hash(name), at = 0; (at = lookup_next(&list->table, hash, at));)
        if (strcmp(list->names[at - 1], name) == 0) return at - 1;
    return list->count;
}

/* One without a name goes by its number. */
static void list_names(const char *const *names, size_t count, char list[LIST_SIZE]) {
    snprintf(list, LIST_SIZE, "none");
    for (size_t i = 0, used = 0; i < count; i++) {
        const char *comma = i > 0 ? ", " : "";
        size_t room = LIST_SIZE - used;
        size_t length = names[i] ? snprintf(list + used, room, "%s\"%.*s\"", comma,
                                            quoted_length(names[i]), names[i])
                                 : snprintf(list + used, room, "%s%zu", comma, i);
        if (length + LIST_END_SIZE > room) {
            snprintf(list + used, room, " and %zu more", count - i);
            return;
        }
        used += length;
    }
}

void record_unknown_name(const subject *about, const char *kind, const char *name,
                         const name_list *known) {
    char list[LIST_SIZE];
    list_names(known->names, known->count, list);
    record_error(about, DIO_ERROR_ARGUMENT, "there is no %s \"%.*s\"; it has %s", kind,
                 quoted_length(name), name, list);
}

void record_unknown_number(const subject *about, const char *kind, size_t number,
                           const name_list *known) {
    char list[LIST_SIZE];
    list_names(known->names, known->count, list);
    record_error(about, DIO_ERROR_ARGUMENT, "there is no %s %zu; it has %s", kind, number, list);
}
