/* A capture's schema: the name, place and size of each field of each struct in the file. It is
 * text, with a line for each struct: NAME SIZE, then FIELD OFFSET SIZE for each field. */
#ifndef DIORAMA_CAPTURE_SCHEMA_H
#define DIORAMA_CAPTURE_SCHEMA_H

#include "capture/blocks.h"
#include "packet/fields.h"

enum { MAX_SCHEMA_SIZE = 1 << 16 };

/* Of this release's structs. False if memory runs out. */
bool schema_write(byte_buffer *text);

/* What version 1 of the format has in place of one. */
extern const char *const schema_of_version_1[];

/* A struct, or one of its fields. */
typedef struct schema_entry {
    const char *name;
    size_t offset, size;
    size_t field_count; /* of a struct. Its fields follow it */
} schema_entry;

typedef struct schema {
    byte_buffer text;
    ARRAY(schema_entry) entries;
} schema;

/* From the schema's own text, which it cuts up. */
bool schema_parse(schema *self, dio_error *error);
void schema_free(schema *self);

/* Null if there is none of that name. */
const schema_entry *schema_struct(const schema *self, const char *name);
const schema_entry *schema_field(const schema_entry *of, const char *name);

#endif
