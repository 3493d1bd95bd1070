#include "assets/uri.h"

#include "base/error.h"

#include <ctype.h>
#include <stdlib.h>

#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

bool uri_is_data(const char *uri) {
    return strncmp(uri, "data:", 5) == 0 || strncmp(uri, "DATA:", 5) == 0;
}

size_t uri_unescape(const char *text, char *out) {
    size_t length = 0;
    for (; *text; text++) {
        if (*text == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2])) {
            out[length++] = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        } else {
            out[length++] = *text;
        }
    }
    return length;
}

bool uri_decode_base64(uint8_t *text, size_t *size, dio_error *error) {
    enum { INVALID = 64, IGNORED };
    uint8_t values[256];
    memset(values, INVALID, sizeof values);
    for (uint8_t i = 0; i < 64; i++) values[(uint8_t)(LETTERS_AND_DIGITS "+/")[i]] = i;
    for (const char *c = " \t\r\n"; *c; c++) values[(uint8_t)*c] = IGNORED;

    size_t written = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0, end = *size; i < end && text[i] != '='; i++) {
        uint8_t value = values[text[i]];
        if (value == IGNORED) continue;
        if (value == INVALID)
            return error_set(error, DIO_ERROR_FORMAT,
                             "character %zu of the embedded data is not base64", i);
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        text[written++] = (uint8_t)(bits >> bit_count);
    }
    *size = written;
    return true;
}

bool uri_read_data(arena *memory, const char *uri, byte_span *out, dio_error *error) {
    const char *comma = strchr(uri, ',');
    if (!comma) return error_set(error, DIO_ERROR_FORMAT, "the data URI has no comma");
    uint8_t *data = arena_take(memory, strlen(comma), 1);
    if (!data) return error_no_memory(error);
    *out = (byte_span){data, uri_unescape(comma + 1, (char *)data)};

    const char marker[] = ";base64";
    size_t length = strlen(marker);
    bool base64 = (size_t)(comma - uri) >= length && memcmp(comma - length, marker, length) == 0;
    return !base64 || uri_decode_base64(data, &out->size, error);
}

size_t uri_scheme_length(const char *uri) {
    size_t length = strspn(uri, LETTERS_AND_DIGITS "+-.");
    return length > 1 && uri[length] == ':' ? length + 1 : 0;
}
