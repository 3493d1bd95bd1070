/* A run of bytes that someone else owns. */
#ifndef DIORAMA_BASE_BYTES_H
#define DIORAMA_BASE_BYTES_H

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

/* False if the part does not lie within the span. */
static inline bool span_slice(byte_span span, uint64_t offset, uint64_t size, byte_span *out) {
    if (offset > span.size || size > span.size - offset) return false;
    *out = (byte_span){span.data + offset, (size_t)size};
    return true;
}

/* Splits off the first bytes. False if there are too few. */
static inline bool span_take(byte_span *rest, uint64_t size, byte_span *out) {
    if (!span_slice(*rest, 0, size, out)) return false;
    *rest = span_skip(*rest, out->size);
    return true;
}

/* Splits off a string and its terminating zero. Null if it has none. */
static inline const char *span_take_string(byte_span *rest) {
    const uint8_t *start = rest->data, *end = memchr(start, 0, rest->size);
    if (!end) return NULL;
    *rest = span_skip(*rest, (size_t)(end - start) + 1);
    return (const char *)start;
}

/* Little-endian integers, at any alignment. */
static inline uint16_t load_le16(const uint8_t *at) {
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t load_le32(const uint8_t *at) {
    return load_le16(at) | (uint32_t)load_le16(at + 2) << 16;
}

static inline uint64_t load_le64(const uint8_t *at) {
    return load_le32(at) | (uint64_t)load_le32(at + 4) << 32;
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
