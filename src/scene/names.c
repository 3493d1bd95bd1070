#include "scene/names.h"

#include <stdio.h>

/* With a quoted subject, the list and the unknown name, a message still has room for its end. */
enum { LIST_SIZE = 448, LIST_END_SIZE = 32 };

size_t find_name(const char *const *names, size_t count, const char *name) {
    size_t position = 0;
    while (position < count && !(names[position] && strcmp(names[position], name) == 0)) position++;
    return position;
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
                         const char *const *names, size_t count) {
    char list[LIST_SIZE];
    list_names(names, count, list);
    record_error(about, DIO_ERROR_ARGUMENT, "there is no %s \"%.*s\"; it has %s", kind,
                 quoted_length(name), name, list);
}

void record_unknown_number(const subject *about, const char *kind, size_t number,
                           const char *const *names, size_t count) {
    char list[LIST_SIZE];
    list_names(names, count, list);
    record_error(about, DIO_ERROR_ARGUMENT, "there is no %s %zu; it has %s", kind, number, list);
}
