/* The tree of records that an FBX file is, whether binary or text. Assimp has one too, but keeps it
 * to itself. Null records are allowed everywhere, and have no children or values. */
#ifndef DIORAMA_IMPORTER_FBX_RECORDS_H
#define DIORAMA_IMPORTER_FBX_RECORDS_H

#include "importer/import.h"

typedef struct fbx_value {
    double number;
    int64_t integer;
    const char *text; /* of a string, else null */
    byte_span bytes;  /* of an array, or of binary data */
    char array_type;  /* a binary array's letter, '*' for one in text, else zero */
    bool is_deflated;
    size_t count; /* of an array */
} fbx_value;

typedef struct fbx_record {
    const char *name;
    ARRAY(fbx_value) values;
    struct fbx_record *parent, *first, *last, *next;
    size_t end; /* in a binary file */
} fbx_record;

bool fbx_is_binary(byte_span content);

/* The root. A zero byte must follow the content. */
const fbx_record *fbx_parse(byte_span content);

/* The first child of that name, and the next sibling of the same name. */
const fbx_record *fbx_child(const fbx_record *parent, const char *name);
const fbx_record *fbx_next(const fbx_record *record);

/* Never null: an absent value is all zero. */
const fbx_value *fbx_value_at(const fbx_record *record, size_t index);
const char *fbx_text(const fbx_record *record, size_t index);

typedef struct fbx_numbers {
    double *items;
    size_t count;
} fbx_numbers;

/* The array that the child of that name holds, decoded afresh. */
fbx_numbers fbx_array(const fbx_record *parent, const char *name);

#endif
