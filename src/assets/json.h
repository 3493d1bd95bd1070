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
    uint32_t count; /* of items */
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

#endif
