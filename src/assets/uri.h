/* The syntax of URIs, and the bytes that a data URI holds. */
#ifndef DIORAMA_ASSETS_URI_H
#define DIORAMA_ASSETS_URI_H

#include "assets/arena.h"
#include "base/bytes.h"

#include <diorama/base.h>

bool uri_is_data(const char *uri);
bool uri_read_data(arena *memory, const char *uri, byte_span *out, dio_error *error);

/* Decodes in place, and updates the size. */
bool uri_decode_base64(uint8_t *text, size_t *size, dio_error *error);

/* With its colon, or 0 if there is none. One letter before a colon is a Windows drive. */
size_t uri_scheme_length(const char *uri);

/* Decodes percent-escapes and returns the length written, with no terminating zero. A percent sign
 * that starts no escape stands for itself. */
size_t uri_unescape(const char *text, char *out);

#endif
