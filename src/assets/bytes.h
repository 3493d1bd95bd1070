/* A run of bytes that someone else owns. */
#ifndef DIORAMA_ASSETS_BYTES_H
#define DIORAMA_ASSETS_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct byte_span {
    const uint8_t *data;
    size_t size;
} byte_span;

static inline byte_span span_of_text(const char *text) {
    return (byte_span){(const uint8_t *)text, strlen(text)};
}

static inline bool span_starts_with(byte_span span, const char *prefix) {
    return span.size >= strlen(prefix) && memcmp(span.data, prefix, strlen(prefix)) == 0;
}

/* `count` must not exceed the size. */
static inline byte_span span_skip(byte_span span, size_t count) {
    return (byte_span){span.data + count, span.size - count};
}

static inline byte_span span_skip_byte_order_mark(byte_span text) {
    return span_starts_with(text, "\xEF\xBB\xBF") ? span_skip(text, 3) : text;
}

/* What ends the first line: a line feed, or a carriage return with none after it. */
static inline uint8_t span_line_end(byte_span text) {
    for (size_t i = 0; i < text.size && text.data[i] != '\n'; i++)
        if (i > 0 && text.data[i - 1] == '\r' && text.data[i] != '\r') return '\r';
    return '\n';
}

#endif
