/* The lines of OBJ and MTL files. */
#ifndef DIORAMA_ASSETS_OBJ_STATEMENT_H
#define DIORAMA_ASSETS_OBJ_STATEMENT_H

#include "assets/gltf/document.h"
#include "assets/scan/words.h"

typedef struct statement {
    byte_span keyword; /* of a comment too, which starts with "#" */
    byte_span rest;
    const uint8_t *start; /* in the text, for finding its line's number */
} statement;

/* Takes the next line that is not blank, joined with those that backslashes add to it. Lines may
 * end in the way of any system. False at the end of the text, or once anything has failed. */
bool statement_take(gltf *file, byte_span *text, statement *out);

/* Counts from 1. It reads all the text before the place, so it is for messages. */
size_t line_number(byte_span text, const uint8_t *place);

/* Takes a word, unless a comment starts there. Empty if there is none. */
byte_span argument_take(byte_span *rest);

/* Takes up to `most` numbers, stops before any other word, and returns how many there were. */
size_t numbers_take(byte_span *rest, size_t most, double *out);

/* All the text, less the spaces and quotes around it and a comment after it. A "#" starts a comment
 * here only between spaces, since 3ds Max writes names like "Material #25". */
byte_span name_in(byte_span rest);

/* The same, taking " # " as part of the name. */
byte_span whole_name_in(byte_span rest);

#endif
