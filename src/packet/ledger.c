#include "packet/ledger.h"

#include <diorama/memory.h>

static section_kind table_of(section_kind kind) {
    return kind == SECTION_SOCKETS ? SECTION_TRANSFORMS : kind;
}

static bool has_many(const thing *from) {
    return from->reference_count > INLINE_REFERENCES;
}

void ledger_clear(ledger *book) {
    for (section_kind kind = 0; kind < SECTION_COUNT; kind++) {
        thing *things = book->tables[kind].items;
        for (size_t i = 0; i < book->tables[kind].count; i++)
            if (has_many(&things[i])) dio_free(things[i].many);
        dio_free(things);
    }
    *book = (ledger){0};
}

thing *ledger_find(ledger *book, section_kind kind, uint32_t index) {
    kind = table_of(kind);
    return index < book->tables[kind].count ? &book->tables[kind].items[index] : NULL;
}

thing *ledger_reach(ledger *book, section_kind kind, uint32_t index) {
    return ARRAY_EXTEND(&book->tables[table_of(kind)], (size_t)index + 1)
               ? ledger_find(book, kind, index)
               : NULL;
}

static void count_user(ledger *book, reference to, int change) {
    thing *target = &book->tables[to.kind].items[to.index];
    target->users += change;
    if (to.relies) target->dependents += change;
}

bool ledger_add_reference(ledger *book, thing *from, reference to) {
    size_t count = from->reference_count;
    reference *list = from->few;
    if (count >= INLINE_REFERENCES) {
        list = dio_realloc(has_many(from) ? from->many : NULL, (count + 1) * sizeof *list);
        if (!list) return false;
        if (!has_many(from)) memcpy(list, from->few, sizeof from->few);
        from->many = list;
    }
    list[from->reference_count++] = to;
    count_user(book, to, +1);
    return true;
}

void ledger_drop_references(ledger *book, thing *from) {
    const reference *list = has_many(from) ? from->many : from->few;
    for (size_t i = 0; i < from->reference_count; i++) count_user(book, list[i], -1);
    if (has_many(from)) dio_free(from->many);
    from->reference_count = 0;
}
