/* Converting between encodings of text. */
#ifndef DIORAMA_SYSTEM_UNICODE_H
#define DIORAMA_SYSTEM_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t utf8_room_for_utf16(size_t size) {
    return size / 2 * 3;
}

/* The text starts with its byte-order mark, which is dropped. False if it is not valid UTF-16. */
bool utf8_from_utf16(const uint8_t *text, size_t size, uint8_t *out, size_t *out_size);

#endif
