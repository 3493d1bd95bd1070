/* Reading UTF-8, as table 3-7 of the Unicode Standard defines it. */
#ifndef DIORAMA_SYSTEM_UTF8_H
#define DIORAMA_SYSTEM_UTF8_H

#include <stddef.h>
#include <stdint.h>

#define LAST_CODE_POINT 0x10FFFFu

/* Reads the first code point of at least one byte. Returns its length, or zero if malformed. */
static inline size_t utf8_decode(const char *text, size_t available, uint32_t *code) {
    static const uint32_t least_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (*code < 0x80) return 1;

    size_t length = *code < 0xE0 ? 2 : *code < 0xF0 ? 3 : 4;
    if (*code < 0xC0 || *code >= 0xF8 || length > available) return 0;
    *code &= 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        *code = *code << 6 | (bytes[i] & 0x3Fu);
    }
    int is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least_of_length[length] || *code > LAST_CODE_POINT || is_surrogate ? 0 : length;
}

#endif
