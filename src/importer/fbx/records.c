#include "importer/fbx/records.h"

#include "assets/scan/words.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { BINARY_VERSION_AT = 23, FIRST_VERSION_WITH_WIDE_OFFSETS = 7500, MOST_DEFLATION = 1032 };

static fbx_record *add_child(fbx_record *parent, const void *name, size_t length) {
    fbx_record *child = NEW(fbx_record, 1);
    *child = (fbx_record){import_copy_text(name, length), .parent = parent};
    *(parent->last ? &parent->last->next : &parent->first) = child;
    return parent->last = child;
}

static byte_span take_bytes(byte_span *rest, uint64_t size) {
    if (size > rest->size) REFUSE("is truncated or damaged: a record runs past the end");
    byte_span taken = {rest->data, size};
    *rest = span_skip(*rest, size);
    return taken;
}

static uint64_t take_unsigned(byte_span *rest, size_t size) {
    uint64_t value = 0;
    memcpy(&value, take_bytes(rest, size).data, size);
    return value;
}

/* A number's type is a capital letter, and that of an array of them is the small one. */
static size_t size_of_type(char type) {
    switch (type | 0x20) {
    case 'b':
    case 'c': return 1;
    case 'y': return 2;
    case 'i':
    case 'f': return 4;
    case 'l':
    case 'd': return 8;
    default: REFUSE("is damaged: a value has the unknown type %d", type);
    }
}

static double number_at(const uint8_t *bytes, char type) {
    union {
        int16_t y;
        int32_t i;
        int64_t l;
        float f;
        double d;
    } value;
    switch (type | 0x20) {
    case 'd': return memcpy(&value, bytes, sizeof value.d), value.d;
    case 'i': return memcpy(&value, bytes, sizeof value.i), value.i;
    case 'f': return memcpy(&value, bytes, sizeof value.f), value.f;
    case 'l': return memcpy(&value, bytes, sizeof value.l), (double)value.l;
    case 'y': return memcpy(&value, bytes, sizeof value.y), value.y;
    default: return bytes[0];
    }
}

static fbx_value take_binary_value(byte_span *rest) {
    char type = (char)take_unsigned(rest, 1);
    fbx_value value = {0};
    if (type == 'S' || type == 'R') {
        value.bytes = take_bytes(rest, take_unsigned(rest, 4));
        if (type == 'S') value.text = import_copy_text(value.bytes.data, value.bytes.size);
    } else if (type >= 'a') {
        value = (fbx_value){.array_type = type, .count = take_unsigned(rest, 4)};
        value.is_deflated = take_unsigned(rest, 4) != 0;
        value.bytes = take_bytes(rest, take_unsigned(rest, 4));
    } else {
        value.integer = (int64_t)take_unsigned(rest, size_of_type(type));
        value.number = number_at((const uint8_t *)&value.integer, type);
    }
    return value;
}

/* A record's children follow its values until its end. A header of zeros closes each list. */
static void parse_binary(fbx_record *root, byte_span content) {
    byte_span rest = content;
    take_bytes(&rest, BINARY_VERSION_AT);
    size_t width = take_unsigned(&rest, 4) >= FIRST_VERSION_WITH_WIDE_OFFSETS ? 8 : 4;
    root->end = content.size;
    for (fbx_record *open = root;;) {
        while (open && content.size - rest.size >= open->end) open = open->parent;
        if (!open) return;
        uint64_t end = take_unsigned(&rest, width), count = take_unsigned(&rest, width);
        uint64_t values_size = take_unsigned(&rest, width);
        byte_span name = take_bytes(&rest, take_unsigned(&rest, 1));
        if (end == 0 && open == root) return;
        if (end == 0) continue;
        if (end > open->end) REFUSE("is truncated or damaged: a record runs past the end");
        open = add_child(open, name.data, name.size);
        open->end = end;
        byte_span values = take_bytes(&rest, values_size);
        for (; count > 0; count--) PUSH(&open->values, take_binary_value(&values));
    }
}

#define SPACES " \t\r\n\f\v"

static _Noreturn void refuse_cut_text(void) {
    REFUSE("is truncated: it ends within a record");
}

static const char *find_or_refuse(const char *from, char wanted) {
    const char *found = strchr(from, wanted);
    if (!found) refuse_cut_text();
    return found;
}

static const char *take_string(const char *at, fbx_record *record) {
    const char *end = find_or_refuse(++at, '"');
    PUSH(&record->values, (fbx_value){.text = import_copy_text(at, end - at)});
    return end + 1;
}

/* Such as: *3 { a: 0,1,-3 } */
static const char *take_text_array(const char *at, fbx_record *record) {
    const char *end = find_or_refuse(at, '}'), *colon = memchr(at, ':', end - at);
    const char *start = colon ? colon + 1 : end;
    PUSH(&record->values, ((fbx_value){.bytes = {(const uint8_t *)start, end - start},
                                       .array_type = '*',
                                       .count = strtoull(at + 1, NULL, 10)}));
    return end + 1;
}

/* A word is a new record's name if a colon follows it, and otherwise a value. */
static const char *take_word(const char *at, fbx_record *open) {
    size_t length = strcspn(at, SPACES ",:{}\";");
    const char *after = at + length + strspn(at + length, SPACES);
    if (*after == ':') {
        add_child(open, at, length);
        return after + 1;
    }
    if (!open->last) REFUSE("is truncated or not FBX");
    PUSH(&open->last->values, ((fbx_value){strtod(at, NULL), strtoll(at, NULL, 10)}));
    return after;
}

static void parse_text(fbx_record *root, const char *at) {
    fbx_record *open = root;
    while (*(at += strspn(at, SPACES ","))) {
        if (strchr("{\"*", *at) && !open->last) REFUSE("is truncated or not FBX");
        if (*at == ';') {
            at += strcspn(at, "\r\n");
        } else if (*at == '{' || *at == '}') {
            open = *at++ == '{' ? open->last : open->parent;
            if (!open) REFUSE("is damaged: a brace closes nothing");
        } else if (*at == '"' || *at == '*') {
            at = (*at == '"' ? take_string : take_text_array)(at, open->last);
        } else {
            at = take_word(at, open);
        }
    }
    if (open != root) refuse_cut_text();
}

bool fbx_is_binary(byte_span content) {
    return span_starts_with(content, "Kaydara FBX Binary");
}

const fbx_record *fbx_parse(byte_span content) {
    fbx_record *root = NEW(fbx_record, 1);
    if (fbx_is_binary(content))
        parse_binary(root, content);
    else
        parse_text(root, (const char *)content.data);
    return root;
}

static const fbx_record *first_named(const fbx_record *record, const char *name) {
    while (record && !same_text(record->name, name)) record = record->next;
    return record;
}

const fbx_record *fbx_child(const fbx_record *parent, const char *name) {
    return parent ? first_named(parent->first, name) : NULL;
}

const fbx_record *fbx_next(const fbx_record *record) {
    return first_named(record->next, record->name);
}

const fbx_value *fbx_value_at(const fbx_record *record, size_t index) {
    static const fbx_value absent;
    return record && index < record->values.count ? &record->values.items[index] : &absent;
}

const char *fbx_text(const fbx_record *record, size_t index) {
    const char *text = fbx_value_at(record, index)->text;
    return text ? text : "";
}

static bool decode_text(const fbx_value *array, double *out) {
    const char *at = (const char *)array->bytes.data;
    for (size_t i = 0; i < array->count; i++) {
        at += strspn(at, SPACES ",");
        size_t length = strcspn(at, SPACES ",}");
        if (!word_to_number((byte_span){(const uint8_t *)at, length}, &out[i])) return false;
        at += length;
    }
    return true;
}

static bool decode_binary(const fbx_value *array, double *out) {
    size_t stride = size_of_type(array->array_type), size = array->count * stride;
    const uint8_t *bytes = array->bytes.data;
    if (array->is_deflated) {
        /* Into the end of the room for the doubles, which are then written from its start. */
        uint8_t *inflated = (uint8_t *)(out + array->count) - size;
        struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
        if (!inflater) import_fail_for_memory();
        enum libdeflate_result result =
            libdeflate_zlib_decompress(inflater, bytes, array->bytes.size, inflated, size, NULL);
        libdeflate_free_decompressor(inflater);
        if (result != LIBDEFLATE_SUCCESS) return false;
        bytes = inflated;
    } else if (size > array->bytes.size) {
        return false;
    }
    for (size_t i = 0; i < array->count; i++)
        out[i] = number_at(bytes + i * stride, array->array_type);
    return true;
}

fbx_numbers fbx_array(const fbx_record *parent, const char *name) {
    const fbx_value *array = fbx_value_at(fbx_child(parent, name), 0);
    if (!array->array_type || array->count == 0) return (fbx_numbers){0};
    bool fits = array->count <= array->bytes.size * (array->is_deflated ? MOST_DEFLATION : 1);
    double *items = fits ? NEW(double, array->count) : NULL;
    if (!fits || !(array->array_type == '*' ? decode_text : decode_binary)(array, items))
        REFUSE("is damaged: an array of %s does not hold the %zu numbers that it should", name,
               array->count);
    return (fbx_numbers){items, array->count};
}
