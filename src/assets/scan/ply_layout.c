#include "assets/scan/ply_layout.h"

#include "base/error.h"

#include <diorama/memory.h>

static bool is_sound(const ply *p) {
    return p->error->code == DIO_OK;
}

static uint32_t join_bytes(const uint8_t *at, size_t size, bool big_endian) {
    if (size == 1) return at[0];
    if (size == 2) return big_endian ? at[0] << 8 | at[1] : at[1] << 8 | at[0];
    uint32_t bits;
    memcpy(&bits, at, sizeof bits);
    return big_endian ? __builtin_bswap32(bits) : bits;
}

static double take_binary(ply *p, ply_type type) {
    const uint8_t *at = p->rest.data;
    p->rest = span_skip(p->rest, type.size);
    if (type.size == sizeof(double)) {
        uint64_t bits;
        memcpy(&bits, at, sizeof bits);
        if (p->is_big_endian) bits = __builtin_bswap64(bits);
        if (!type.is_real) return type.is_signed ? (double)(int64_t)bits : (double)bits;
        return *(double *)memcpy(&(double){0}, &bits, sizeof bits);
    }
    uint32_t bits = join_bytes(at, type.size, p->is_big_endian);
    if (type.is_real) return *(float *)memcpy(&(float){0}, &bits, sizeof bits);
    int64_t range = INT64_C(1) << 8 * type.size;
    return (double)(type.is_signed && bits >= range / 2 ? bits - range : bits);
}

double ply_take(ply *p, ply_type type) {
    if (!p->is_text) return take_binary(p, type);
    byte_span word = word_take(&p->rest);
    double value;
    if (word_to_number(word, &value)) return value;
    if (is_sound(p))
        error_set(p->error, DIO_ERROR_FORMAT, "has \"%.*s\" in place of a number", QUOTED(word));
    return 0;
}

/* A length that cannot be right gives one that the file cannot hold. */
size_t ply_take_length(ply *p, const ply_property *property) {
    if (property->length_type.size == 0) return 1;
    double length = ply_take(p, property->length_type);
    return length >= 0 && length <= (double)p->rest.size ? (size_t)length : p->rest.size + 1;
}

bool ply_skip(ply *p, ply_type type, size_t count) {
    if (p->is_text) {
        while (count > 0 && word_take(&p->rest).size > 0) count--;
        return count == 0;
    }
    if (count * type.size > p->rest.size) return false;
    p->rest = span_skip(p->rest, count * type.size);
    return true;
}

/* Of no size if PLY does not have it. */
static ply_type type_named(byte_span name) {
    static const struct {
        const char *names[2];
        ply_type type;
    } types[] = {{{"char", "int8"}, {1, true}},           {{"uchar", "uint8"}, {1}},
                 {{"short", "int16"}, {2, true}},         {{"ushort", "uint16"}, {2}},
                 {{"int", "int32"}, {4, true}},           {{"uint", "uint32"}, {4}},
                 {{"long", "int64"}, {8, true}},          {{"ulong", "uint64"}, {8}},
                 {{"float", "float32"}, {4, true, true}}, {{"double", "float64"}, {8, true, true}}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (word_is(name, types[i].names[0]) || word_is(name, types[i].names[1]))
            return types[i].type;
    return (ply_type){0};
}

static bool add_property(ply *p, byte_span words) {
    ply_property added = {0};
    byte_span type = word_take(&words);
    if (word_is(type, "list")) {
        added.length_type = type_named(word_take(&words));
        if (added.length_type.size == 0) return false;
        type = word_take(&words);
    }
    added.type = type_named(type);
    added.name = word_take(&words);
    if (p->elements.count == 0 || added.type.size == 0 || added.name.size == 0) return false;
    p->elements.items[p->elements.count - 1].property_count++;
    return ARRAY_PUSH(&p->properties, added) || error_no_memory(p->error);
}

static bool add_element(ply *p, byte_span words) {
    ply_element added = {.name = word_take(&words), .first_property = p->properties.count};
    double count;
    if (!word_to_number(word_take(&words), &count) || !(count >= 0 && count < 0x1p53)) return false;
    added.count = (size_t)count;
    return ARRAY_PUSH(&p->elements, added) || error_no_memory(p->error);
}

/* Comments go under several names, so a line that is not known is taken for one. */
static bool read_header_line(ply *p, byte_span words) {
    byte_span kind = word_take(&words);
    if (word_is(kind, "element")) return add_element(p, words);
    if (word_is(kind, "property")) return add_property(p, words);
    byte_span second = word_take(&words);
    if (word_is(second, "texturefile") && words.size > 0)
        return ARRAY_PUSH(&p->textures, unquoted(trim_spaces(words))) || error_no_memory(p->error);
    if (!word_is(kind, "format")) return true;
    p->is_text = word_is(second, "ascii");
    p->is_big_endian = word_is(second, "binary_big_endian");
    return p->is_text || p->is_big_endian || word_is(second, "binary_little_endian");
}

static bool read_header(ply *p) {
    uint8_t line_end = span_line_end(p->rest);
    while (memchr(p->rest.data, line_end, p->rest.size)) {
        byte_span line = word_take_line(&p->rest, line_end);
        if (word_is(line, "end_header")) return true;
        if (!read_header_line(p, line))
            return is_sound(p) && error_set(p->error, DIO_ERROR_FORMAT,
                                            "the PLY header cannot have \"%.*s\"", QUOTED(line));
    }
    return error_set(p->error, DIO_ERROR_FORMAT, "is truncated or not PLY: there is no end_header");
}

static bool skip_row(ply *p, ply_element *kind) {
    const ply_property *first = p->properties.items + kind->first_property;
    for (const ply_property *each = first; each < first + kind->property_count; each++) {
        byte_span start = p->rest;
        if (each->length_type.size > 0 && !ply_skip(p, each->length_type, 1)) return false;
        p->rest = start;
        size_t length = ply_take_length(p, each);
        if (!ply_skip(p, each->type, length)) return false;
        kind->most_triangles += length > 2 ? length - 2 : 0;
    }
    return true;
}

static bool locate(ply *p, ply_element *kind) {
    kind->rows = p->rest;
    for (size_t i = 0; i < kind->count && is_sound(p); i++)
        if (kind->property_count == 0 || !skip_row(p, kind))
            return error_set(p->error, DIO_ERROR_FORMAT,
                             "is truncated or damaged: it ends at %.*s %zu of %zu",
                             QUOTED(kind->name), i, kind->count);
    return is_sound(p);
}

/* Text is read without regard to its lines, so a column that the header omits would shift all that
 * follows. Only what is left over shows it. */
static bool check_end(ply *p) {
    double value;
    return !p->is_text || !word_to_number(word_take(&p->rest), &value) ||
           error_set(p->error, DIO_ERROR_FORMAT, "has more values than its header describes");
}

bool ply_lay_out(byte_span content, ply *out, dio_error *error) {
    *out = (ply){.rest = content, .error = error};
    bool ok = read_header(out);
    for (size_t i = 0; ok && i < out->elements.count; i++)
        ok = locate(out, &out->elements.items[i]);
    return ok && check_end(out);
}

void ply_free(ply *p) {
    dio_free(p->textures.items);
    dio_free(p->elements.items);
    dio_free(p->properties.items);
}
