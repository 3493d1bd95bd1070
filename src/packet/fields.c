#include "packet/fields.h"

/* NOLINTBEGIN(misc-no-recursion): as deep as the tables nest */

static bool check_field(const subject *about, const field *row, const char *value) {
    if (row->type == FIELD_FLOATS)
        return check_floats(about, row->name, value, row->size, row->low, row->high);
    if (row->type == FIELD_CHOICE)
        return check_choice(about, row->name, *(const uint32_t *)value, (uint32_t)row->high);
    if (row->type != FIELD_STRUCT) return true;
    subject inside = *about;
    inside.member = row->name;
    return fields_check(&inside, row->items, value, ALL_FIELDS);
}

bool fields_check(const subject *about, const field_table *table, const void *desc, uint32_t mask) {
    FOR_EACH_FIELD(row, table) {
        if ((!row->mask || row->mask & mask) &&
            !check_field(about, row, (const char *)desc + row->offset))
            return false;
    }
    return true;
}

const uint8_t *fields_find_bad_flag(const field_table *table, const void *desc) {
    FOR_EACH_FIELD(row, table) {
        const uint8_t *value = (const uint8_t *)desc + row->offset;
        if (row->type == FIELD_FLAG && *value > 1) return value;
        if (row->type == FIELD_STRUCT && (value = fields_find_bad_flag(row->items, value)))
            return value;
    }
    return NULL;
}

void fields_clamp(const field_table *table, void *desc) {
    FOR_EACH_FIELD(row, table) {
        void *member = (char *)desc + row->offset;
        if (row->type == FIELD_STRUCT) fields_clamp(row->items, member);
        if (row->type != FIELD_FLOATS) continue;
        float *values = member;
        for (size_t i = 0; i < row->size / sizeof *values; i++)
            values[i] = clamp_finite(values[i], row->low, row->high);
        if (row->fallback != 0 && floats_within(values, row->size, 0)) values[0] = meant(0);
    }
}

void fields_fill_in(const field_table *table, void *desc) {
    FOR_EACH_FIELD(row, table) {
        void *member = (char *)desc + row->offset;
        if (row->type == FIELD_STRUCT) fields_fill_in(row->items, member);
        if (row->fallback == 0 || !is_unset(member, row->size)) continue;
        for (size_t i = 0; i < row->size / sizeof(float); i++) ((float *)member)[i] = row->fallback;
    }
}

void fields_copy(const field_table *table, void *to, const void *from) {
    FOR_EACH_FIELD(row, table) {
        if (row->type == FIELD_STRUCT)
            fields_copy(row->items, (char *)to + row->offset, (const char *)from + row->offset);
        else
            memcpy((char *)to + row->offset, (const char *)from + row->offset, row->size);
    }
}

field fields_find_floats(const field_table *table, const char *path) {
    FOR_EACH_FIELD(row, table) {
        size_t length = strlen(row->name);
        if (strncmp(path, row->name, length) != 0) continue;
        if (row->type == FIELD_FLOATS && path[length] == '\0') return *row;
        if (row->type != FIELD_STRUCT || path[length] != '.') continue;
        field inner = fields_find_floats(row->items, path + length + 1);
        inner.offset += row->offset;
        return inner;
    }
    return (field){0};
}

/* NOLINTEND(misc-no-recursion) */
