/* Tables that describe a struct's fields. One table serves to check, clamp, animate and copy its
 * struct, and to name its fields in a capture. */
#ifndef DIORAMA_PACKET_FIELDS_H
#define DIORAMA_PACKET_FIELDS_H

#include "packet/checks.h"

#include <diorama/engineering.h>

#include <stddef.h>

typedef enum field_type {
    FIELD_PLAIN,  /* bytes that these tables do not check */
    FIELD_FLOATS, /* one, or a struct of them */
    FIELD_FLAG,   /* a bool */
    FIELD_CHOICE, /* an enum, from 0 to `high` */
    FIELD_STRUCT, /* of `items` */
    FIELD_OFFSET, /* a dio_offset to plain numbers */
    FIELD_ARRAY   /* a dio_offset to structs of `items`. The next field is their count */
} field_type;

typedef struct field {
    const char *name; /* as C spells it. Captures go by it, so it must not change */
    size_t offset, size;
    field_type type;
    float low, high;
    float fallback;    /* what each float becomes if all are zero */
    uint32_t mask;     /* it counts only when one of these bits is asked for. Zero: always */
    bool zero_is_none; /* such as no limit, so an animation stops short of zero */
    const struct field_table *items;
} field;

typedef struct field_table {
    const char *name; /* likewise */
    size_t size;      /* of the struct */
    const field *first, *end;
} field_table;

/* Rows are written between `#define STRUCT type` and FIELD_TABLE. */
#define ROW(member, ...)                                                                           \
    { #member, offsetof(STRUCT, member), sizeof(((STRUCT *)NULL)->member), __VA_ARGS__ }
#define PLAIN_ROW(member) ROW(member, FIELD_PLAIN)
#define FLOAT_ROW(member, ...) ROW(member, FIELD_FLOATS, __VA_ARGS__)
#define FLAG_ROW(member) ROW(member, FIELD_FLAG)
#define CHOICE_ROW(member, last) ROW(member, FIELD_CHOICE, 0, last)
#define STRUCT_ROW(member, ...) ROW(member, FIELD_STRUCT, .items = &__VA_ARGS__)
#define OFFSET_ROW(member) ROW(member, FIELD_OFFSET)
#define ARRAY_ROWS(member, count, table)                                                           \
    ROW(member, FIELD_ARRAY, .items = &(table)), PLAIN_ROW(count)

/* Defines `name`_fields. */
#define FIELD_TABLE(name, ...)                                                                     \
    static const field name##_rows[] = {__VA_ARGS__};                                              \
    const field_table name##_fields = {#name, sizeof(STRUCT), name##_rows,                         \
                                       name##_rows + COUNT_OF(name##_rows)}

#define FOR_EACH_FIELD(row, table)                                                                 \
    for (const field *(row) = (table)->first; (row) < (table)->end; (row)++)

/* Ranges. */
#define ANY_FLOAT -FLT_MAX, FLT_MAX
#define NOT_NEGATIVE 0, FLT_MAX
#define AT_LEAST_ONE 1, FLT_MAX
#define ZERO_TO_ONE 0, 1
#define SCALAR_VALUES -DIO_MAX_SCALAR, DIO_MAX_SCALAR
#define STROKE_WIDTHS 0, DIO_MAX_STROKE_WIDTH

#define ALL_FIELDS UINT32_MAX

/* Checks floats and choices. */
bool fields_check(const subject *about, const field_table *table, const void *desc, uint32_t mask);

/* The first flag that is neither 0 nor 1, or null. */
const uint8_t *fields_find_bad_flag(const field_table *table, const void *desc);

/* Leaves what is not finite, for the check to refuse. */
void fields_clamp(const field_table *table, void *desc);

void fields_fill_in(const field_table *table, void *desc);

/* Leaves the padding of `to` as it is. */
void fields_copy(const field_table *table, void *to, const void *from);

/* The floats at a path such as "color_map.offset", with their offset in the outermost struct. The
 * name is null if there are none. */
field fields_find_floats(const field_table *table, const char *path);

#endif
