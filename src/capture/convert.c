#include "capture/convert.h"

#include "base/error.h"
#include "capture/draws.h"
#include "packet/sections.h"

#include <diorama/memory.h>

/* NOLINTBEGIN(misc-no-recursion): as deep as this release's tables nest, whatever the file says */

enum { MOST_GROWTH = 8 /* of a packet, which is far more than any record will grow by */ };

/* One field of the file's struct, with nested structs flattened. */
typedef struct step {
    const field *row; /* null if this release has no such field */
    size_t from, to, size;
} step;

typedef struct struct_plan {
    const field_table *table;
    size_t size_in_file; /* zero if the file has no such struct */
    ARRAY(step) steps;
    bool is_same;
} struct_plan;

static bool fail_as_later(dio_error *error, const char *what) {
    return error_set(error, DIO_ERROR_UNSUPPORTED,
                     "has a %s from a later release, or from another kind of machine", what);
}

static bool has_row(const field_table *table, const char *name) {
    FOR_EACH_FIELD(row, table) {
        if (strcmp(row->name, name) == 0) return true;
    }
    return false;
}

static bool add_step(struct_plan *plan, step next, dio_error *error) {
    plan->is_same = plan->is_same && next.row && next.from == next.to;
    return ARRAY_PUSH(&plan->steps, next) || error_no_memory(error);
}

/* `at` says where the struct lies in the outermost one, and its size in the file. */
static bool add_steps(struct_plan *plan, const schema *file, const field_table *table, step at,
                      dio_error *error) {
    const schema_entry *old = schema_struct(file, table->name);
    if (!old || old->size != at.size) return fail_as_later(error, table->name);
    FOR_EACH_FIELD(row, table) {
        const schema_entry *found = schema_field(old, row->name);
        plan->is_same &= found != NULL;
        if (row->type == FIELD_ARRAY && !found != !schema_field(old, row[1].name))
            return fail_as_later(error, table->name);
        if (!found) continue;
        step next = {row, at.from + found->offset, at.to + row->offset, found->size};
        if (row->type != FIELD_STRUCT && found->size != row->size)
            return fail_as_later(error, table->name);
        if (!(row->type == FIELD_STRUCT ? add_steps(plan, file, row->items, next, error)
                                        : add_step(plan, next, error)))
            return false;
    }
    size_t unknown = 0;
    for (const schema_entry *each = old + 1; each <= old + old->field_count; each++) {
        if (has_row(table, each->name)) continue;
        if ((unknown += each->size + 1) > 2 * old->size) return fail_as_later(error, table->name);
        if (!add_step(plan, (step){NULL, at.from + each->offset, .size = each->size}, error))
            return false;
    }
    return true;
}

static const struct_plan *plan_of(const converter *self, const field_table *table) {
    for (size_t i = 0; i < self->plans.count; i++)
        if (self->plans.items[i].table == table) return &self->plans.items[i];
    return NULL;
}

/* With those of the arrays that it points to. */
static bool add_plan(converter *self, const schema *file, const field_table *table,
                     dio_error *error) {
    if (plan_of(self, table)) return true;
    const schema_entry *old = schema_struct(file, table->name);
    struct_plan plan = {table, old ? old->size : 0, .is_same = old && old->size == table->size};
    if (!ARRAY_PUSH(&self->plans, plan)) return error_no_memory(error);
    if (old && !add_steps(&self->plans.items[self->plans.count - 1], file, table,
                          (step){.size = old->size}, error))
        return false;
    FOR_EACH_FIELD(row, table) {
        if (row->type == FIELD_ARRAY && !add_plan(self, file, row->items, error)) return false;
    }
    return true;
}

/* No record counts its items, so they cannot be converted. */
static bool check_fixed(converter *self, const schema *file, const field_table *table,
                        dio_error *error) {
    return add_plan(self, file, table, error) &&
           (plan_of(self, table)->is_same || fail_as_later(error, table->name));
}

static bool check_present(converter *self, const schema *file, const field_table *table,
                          dio_error *error) {
    return add_plan(self, file, table, error) &&
           (plan_of(self, table)->size_in_file > 0 || fail_as_later(error, table->name));
}

bool converter_init(converter *self, const schema *file, dio_error *error) {
    *self = (converter){.keeps_packets = true};
    if (!check_present(self, file, &header_fields, error)) return false;
    for (size_t i = 0; i < self->plans.count; i++)
        self->keeps_packets &= self->plans.items[i].is_same;
    return check_present(self, file, &draw_fields, error) &&
           check_fixed(self, file, &curve_fields, error) &&
           check_fixed(self, file, &joint_pose_fields, error);
}

void converter_free(converter *self) {
    for (size_t i = 0; i < self->plans.count; i++) dio_free(self->plans.items[i].steps.items);
    dio_free(self->plans.items);
}

/* A converted packet is its new header, then all of the old packet, then its converted arrays. */
enum { SHIFT = ROUND_UP(sizeof(dio_packet), OFFSET_ALIGNMENT) };

typedef struct conversion {
    const converter *plans;
    const byte_buffer *from;
    byte_buffer *to;
    dio_error *error;
} conversion;

static uint64_t read_number(const char *bytes, size_t size) {
    uint64_t number = 0;
    memcpy(&number, bytes, size);
    return number;
}

static bool is_all_zero(const char *bytes, size_t size) {
    return size == 0 || (bytes[0] == 0 && same_bytes(bytes, bytes + 1, size - 1));
}

static bool convert_struct(const conversion *work, const struct_plan *plan, size_t from, size_t to);

/* Replaces `offset` with that of the converted items. */
static bool convert_array(const conversion *work, const field_table *items, uint64_t count,
                          dio_offset *offset) {
    const struct_plan *plan = plan_of(work->plans, items);
    size_t from = *offset, end = work->from->count, size = plan->size_in_file;
    if (count == 0) return true;
    if (size == 0 || from == 0 || from > end || count > (end - from) / size)
        return error_set(work->error, DIO_ERROR_FORMAT, "packet: a %s lies outside it",
                         items->name);
    *offset = ROUND_UP(work->to->count, OFFSET_ALIGNMENT);
    size_t grown = *offset + count * MAX(items->size, size);
    if (grown > MOST_GROWTH * (end + SHIFT))
        return error_set(work->error, DIO_ERROR_FORMAT, "packet: its arrays overlap");
    if (!ARRAY_EXTEND(work->to, grown)) return error_no_memory(work->error);
    for (size_t i = 0; i < count; i++)
        if (!convert_struct(work, plan, from + i * size, *offset + i * items->size)) return false;
    return true;
}

static bool convert_struct(const conversion *work, const struct_plan *plan, size_t from,
                           size_t to) {
    const char *old = work->from->items + from;
    for (const step *each = plan->steps.items; each < plan->steps.items + plan->steps.count;
         each++) {
        const char *value = old + each->from;
        if (!each->row) {
            if (!is_all_zero(value, each->size))
                return fail_as_later(work->error, plan->table->name);
            continue;
        }
        dio_offset offset;
        if (each->row->type == FIELD_OFFSET || each->row->type == FIELD_ARRAY) {
            offset = read_number(value, sizeof offset);
            value = (const char *)&offset;
            if (each->row->type == FIELD_OFFSET)
                offset += offset ? SHIFT : 0;
            else if (!convert_array(work, each->row->items,
                                    read_number(old + each[1].from, each[1].size), &offset))
                return false;
        }
        memcpy(work->to->items + to + each->to, value, each->size);
    }
    return true;
}

/* NOLINTEND(misc-no-recursion) */

bool convert_packet(const converter *self, const byte_buffer *packet, byte_buffer *out,
                    dio_error *error) {
    const struct_plan *header = plan_of(self, &header_fields);
    if (packet->count < header->size_in_file)
        return error_set(error, DIO_ERROR_FORMAT, "packet: %zu bytes are less than a header",
                         packet->count);
    out->count = 0;
    if (!ARRAY_EXTEND(out, SHIFT + packet->count)) return error_no_memory(error);
    memcpy(out->items + SHIFT, packet->items, packet->count);
    if (!convert_struct(&(conversion){self, packet, out, error}, header, 0, 0)) return false;
    ((dio_packet *)out->items)->size = out->count;
    return true;
}

bool convert_draws(const converter *self, const byte_buffer *draws, byte_buffer *out,
                   dio_error *error) {
    const struct_plan *plan = plan_of(self, &draw_fields);
    size_t count = draws->count / plan->size_in_file;
    if (draws->count % plan->size_in_file != 0 || count > DIO_MAX_CAPTURE_VIEWS)
        return error_set(error, DIO_ERROR_FORMAT, "is damaged: a draw cannot be read");
    out->count = 0;
    if (!ARRAY_EXTEND(out, count * sizeof(recorded_draw))) return error_no_memory(error);
    for (size_t i = 0; i < count; i++)
        if (!convert_struct(&(conversion){self, draws, out, error}, plan, i * plan->size_in_file,
                            i * sizeof(recorded_draw)))
            return false;
    return true;
}
