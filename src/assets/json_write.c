/* YAJL's generator is not used, since it does not check its allocations. */
#include "assets/json.h"

#include "base/array.h"

#include <diorama/memory.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct writer {
    ARRAY(uint8_t) text;
    bool failed;
} writer;

static void put_byte(writer *w, int byte) {
    w->failed = w->failed || !ARRAY_PUSH(&w->text, (uint8_t)byte);
}

static void put_text(writer *w, const char *text) {
    while (*text) put_byte(w, *text++);
}

static bool is_utf8(const uint8_t *text) {
    while (*text) {
        uint8_t lead = *text++;
        if (lead < 0x80) continue;
        uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (lead < 0xC2 || lead > 0xF4 || *text < least || *text > most) return false;
        for (int more = 1 + (lead >= 0xE0) + (lead >= 0xF0); more > 0; more--)
            if ((*text++ & 0xC0) != 0x80) return false;
    }
    return true;
}

static void put_string(writer *w, const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    bool is_latin_1 = !is_utf8(bytes);
    put_byte(w, '"');
    for (; *bytes; bytes++) {
        if (*bytes < ' ' || (is_latin_1 && *bytes >= 0x80)) {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", *bytes);
            put_text(w, escape);
            continue;
        }
        if (*bytes == '"' || *bytes == '\\') put_byte(w, '\\');
        put_byte(w, *bytes);
    }
    put_byte(w, '"');
}

/* JSON has no NaN, but our readers refuse an overflow in the same words. */
static void put_number(writer *w, double value) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value) snprintf(text, sizeof text, "%.17g", value);
    put_text(w, isfinite(value) ? text : value < 0 ? "-1e999" : "1e999");
}

/* NOLINTNEXTLINE(misc-no-recursion): parsing bounds the depth */
static void put_value(writer *w, const json *value) {
    if (value->type == JSON_NULL) put_text(w, "null");
    if (value->type == JSON_BOOLEAN) put_text(w, value->boolean ? "true" : "false");
    if (value->type == JSON_NUMBER) put_number(w, value->number);
    if (value->type == JSON_STRING) put_string(w, value->string);
    bool is_object = value->type == JSON_OBJECT;
    if (!is_object && value->type != JSON_ARRAY) return;
    put_byte(w, is_object ? '{' : '[');
    for (size_t i = 0, written = 0; i < value->count; i++) {
        const json *item = &value->items[i];
        if (is_object && item->type == JSON_NULL && item->count == 0) continue;
        if (written++ > 0) put_byte(w, ',');
        if (is_object) put_string(w, item->key), put_byte(w, ':');
        put_value(w, item);
    }
    put_byte(w, is_object ? '}' : ']');
}

byte_span json_write(const json *value) {
    writer w = {0};
    put_value(&w, value);
    if (!w.failed) return (byte_span){w.text.items, w.text.count};
    dio_free(w.text.items);
    return (byte_span){0};
}
