/* What a PLY file holds and where: its header, checked against the rest. */
#ifndef DIORAMA_ASSETS_SCAN_PLY_LAYOUT_H
#define DIORAMA_ASSETS_SCAN_PLY_LAYOUT_H

#include "assets/scan/words.h"
#include "base/array.h"

#include <diorama/base.h>

typedef struct ply_type {
    uint8_t size; /* in bytes */
    bool is_signed, is_real;
} ply_type;

typedef struct ply_property {
    byte_span name;
    ply_type type, length_type; /* the second has no size unless it is a list */
    int use;                    /* zero, for the caller to set */
} ply_property;

typedef struct ply_element {
    byte_span name;
    size_t count, first_property, property_count;
    byte_span rows;        /* and all that follows them */
    size_t most_triangles; /* that its lists could make */
} ply_element;

typedef struct ply {
    bool is_text, is_big_endian;
    ARRAY(byte_span) textures; /* their names */
    ARRAY(ply_element) elements;
    ARRAY(ply_property) properties;
    byte_span rest; /* where ply_take reads */
    dio_error *error;
} ply;

/* Succeeds only if the file has every value that it promises. Free `out` whether or not it does. */
bool ply_lay_out(byte_span content, ply *out, dio_error *error);
void ply_free(ply *p);

/* The next value. A word that is not a number is recorded as the error, and gives zero. */
double ply_take(ply *p, ply_type type);

/* How many values the property has in this row. */
size_t ply_take_length(ply *p, const ply_property *property);

/* False at the end of the file. */
bool ply_skip(ply *p, ply_type type, size_t count);

#endif
