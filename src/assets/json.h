/* JSON text as a compact tree that is never changed. */
#ifndef DIORAMA_ASSETS_JSON_H
#define DIORAMA_ASSETS_JSON_H

#include "assets/arena.h"
#include "base/bytes.h"

#include <diorama/base.h>

typedef enum json_type {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} json_type;

typedef struct json {
    const char *key; /* of a member of an object */
    json_type type;
    uint32_t
        count; /* of items. A null has 1 if it was parsed, and else stands for an absent value */
    union {
        bool boolean;
        double number;
        const char *string;
        const struct json *items; /* of an array or an object */
    };
} json;

bool json_check_size(uint64_t size, dio_error *error);

/* The tree lives in `memory` and does not point into `text`. Null on failure. The thread must be
 * in the "C" locale, whose decimal mark is a point. */
const json *json_parse(byte_span text, arena *memory, dio_error *error);

/* Null if `object` is null or not an object, or if the member is absent or JSON's null. */
const json *json_member(const json *object, const char *key);

/* Puts an object's members in the order that json_member needs. */
void json_order_members(json *members, size_t count);

/* json_write.c. Text without absent members, for the caller to free. Its data is null when memory
 * runs out. A string that is not UTF-8 is taken for Latin-1. The locale is as for parsing. */
byte_span json_write(const json *value);

#endif
