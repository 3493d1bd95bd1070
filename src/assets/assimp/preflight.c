#include "assets/assimp/preflight.h"

#include "base/error.h"

#include <diorama/memory.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_WORD = 64, MAX_LINE = 256 };

/* Sizes are in bytes. */
typedef struct ply_property {
    size_t size;
    size_t length_size; /* zero: not a list */
} ply_property;

typedef struct ply_element {
    char name[MAX_WORD];
    uint64_t count;
    size_t first_property, property_count;
} ply_element;

typedef struct ply {
    byte_span rest;
    const uint8_t *first_element; /* its line in the header */
    bool text, big_endian;
    ARRAY(ply_element) elements;
    ARRAY(ply_property) properties;
    dio_error *error;
} ply;

/* Zero for a type that PLY does not have. */
static size_t size_of_type(const char *type) {
    static const struct {
        const char *name;
        size_t size;
    } types[] = {{"char", 1},  {"int8", 1},  {"short", 2},   {"int16", 2},  {"int", 4},
                 {"int32", 4}, {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    if (type[0] == 'u') type++;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(type, types[i].name) == 0) return types[i].size;
    return 0;
}

/* False if the line has no end. A long one is cut short. */
static bool take_line(ply *p, char line[MAX_LINE]) {
    const uint8_t *end = memchr(p->rest.data, '\n', p->rest.size);
    if (!end) return false;
    size_t length = (size_t)(end - p->rest.data);
    snprintf(line, MAX_LINE, "%.*s", (int)MIN(length, MAX_LINE), (const char *)p->rest.data);
    p->rest = span_skip(p->rest, length + 1);
    return true;
}

static bool add_property(ply *p, char words[4][MAX_WORD]) {
    bool list = strcmp(words[1], "list") == 0;
    ply_property property = {size_of_type(words[list ? 3 : 1]), list ? size_of_type(words[2]) : 0};
    if (p->elements.count == 0 || !words[2][0] || !property.size || (list && !property.length_size))
        return false;
    p->elements.items[p->elements.count - 1].property_count++;
    return ARRAY_PUSH(&p->properties, property) || error_no_memory(p->error);
}

static bool add_element(ply *p, char words[4][MAX_WORD]) {
    ply_element added = {.count = strtoull(words[2], NULL, 10),
                         .first_property = p->properties.count};
    memcpy(added.name, words[1], MAX_WORD);
    return isdigit((uint8_t)words[2][0]) &&
           (ARRAY_PUSH(&p->elements, added) || error_no_memory(p->error));
}

static bool read_header_line(ply *p, char words[4][MAX_WORD]) {
    if (strcmp(words[0], "element") == 0) return add_element(p, words);
    if (strcmp(words[0], "property") == 0) return add_property(p, words);
    if (strcmp(words[0], "format") != 0) return true; /* comments, under several names */
    p->text = strcmp(words[1], "ascii") == 0;
    p->big_endian = strcmp(words[1], "binary_big_endian") == 0;
    return p->text || p->big_endian || strcmp(words[1], "binary_little_endian") == 0;
}

static bool read_header(ply *p) {
    char line[MAX_LINE];
    for (const uint8_t *start = p->rest.data; take_line(p, line); start = p->rest.data) {
        char words[4][MAX_WORD] = {0};
        sscanf(line, "%63s %63s %63s %63s", words[0], words[1], words[2], words[3]);
        if (strcmp(words[0], "end_header") == 0) return true;
        if (!p->first_element && strcmp(words[0], "element") == 0) p->first_element = start;
        if (read_header_line(p, words)) continue;
        return p->error->code == DIO_OK &&
               error_set(p->error, DIO_ERROR_FORMAT, "the PLY header cannot have \"%s\"", line);
    }
    return error_set(p->error, DIO_ERROR_FORMAT, "is truncated or not PLY: there is no end_header");
}

/* These two return false at the end of the file. Their values are right for a list's length. */
static bool take_word(ply *p, uint64_t *value) {
    while (p->rest.size > 0 && isspace(p->rest.data[0])) p->rest = span_skip(p->rest, 1);
    bool found = p->rest.size > 0;
    for (; p->rest.size > 0 && !isspace(p->rest.data[0]); p->rest = span_skip(p->rest, 1))
        *value = *value * 10 + p->rest.data[0] - '0';
    return found;
}

static bool take_value(ply *p, size_t size, uint64_t *value) {
    if (p->text) return take_word(p, value);
    if (size > p->rest.size) return false;
    for (size_t i = 0; i < size; i++)
        *value = *value << 8 | p->rest.data[p->big_endian ? i : size - 1 - i];
    p->rest = span_skip(p->rest, size);
    return true;
}

static bool skip_property(ply *p, ply_property property) {
    uint64_t length = property.length_size ? 0 : 1;
    if (property.length_size && !take_value(p, property.length_size, &length)) return false;
    for (uint64_t i = 0; i < length; i++)
        if (!take_value(p, property.size, &(uint64_t){0})) return false;
    return true;
}

static bool skip_element(ply *p, const ply_element *kind) {
    for (uint64_t i = 0; i < kind->count; i++) {
        bool whole = kind->property_count > 0;
        for (size_t k = 0; whole && k < kind->property_count; k++)
            whole = skip_property(p, p->properties.items[kind->first_property + k]);
        if (!whole)
            return error_set(p->error, DIO_ERROR_FORMAT,
                             "is truncated or damaged: it ends at %s %" PRIu64 " of %" PRIu64,
                             kind->name, i, kind->count);
    }
    return true;
}

/* Assimp takes line ends at the start of binary data for more of the header. So such data gets a
 * one-byte element in front, of a kind that Assimp reads and ignores. */
static bool protect_first_byte(gltf *file, const ply *p, byte_span *content) {
    static const char filler[] = "element edge 1\nproperty uchar filler\n";
    bool at_risk = span_starts_with(p->rest, "\n") || span_starts_with(p->rest, "\r");
    if (p->text || !p->first_element || !at_risk) return true;
    size_t before = (size_t)(p->first_element - content->data), added = sizeof filler - 1;
    size_t header_size = content->size - p->rest.size;
    uint8_t *copy = gltf_take(file, content->size + added + 1, 1);
    if (!copy) return false;
    memcpy(copy, content->data, before);
    memcpy(copy + before, filler, added);
    memcpy(copy + before + added, p->first_element, header_size - before);
    copy[header_size + added] = 1;
    memcpy(copy + header_size + added + 1, p->rest.data, p->rest.size);
    *content = (byte_span){copy, content->size + added + 1};
    return true;
}

static bool preflight_ply(gltf *file, byte_span *content) {
    ply p = {*content, .error = &file->error};
    bool ok = read_header(&p) && protect_first_byte(file, &p, content);
    for (size_t i = 0; ok && i < p.elements.count; i++) ok = skip_element(&p, &p.elements.items[i]);
    dio_free(p.elements.items);
    dio_free(p.properties.items);
    return ok;
}

static bool make_lower_case(gltf *file, byte_span *content) {
    uint8_t *copy = gltf_take(file, content->size, 1);
    if (!copy) return false;
    for (size_t i = 0; i < content->size; i++) copy[i] = (uint8_t)tolower(content->data[i]);
    content->data = copy;
    return true;
}

static bool check_stl_ending(gltf *file, byte_span content) {
    enum { LONGEST_LAST_LINE = 1024 };
    byte_span end = span_skip(content, content.size - MIN(content.size, LONGEST_LAST_LINE));
    bool closed = false;
    for (; end.size > 0; end = span_skip(end, 1)) {
        if (span_starts_with(end, "vertex ")) closed = false;
        if (span_starts_with(end, "endsolid") || span_starts_with(end, "end solid")) closed = true;
    }
    return closed ||
           error_set(&file->error, DIO_ERROR_FORMAT, "is truncated: there is no endsolid");
}

/* A binary STL may start as a text one does, but has zeros in its count of faces or after. Some CAD
 * programs write the text in capitals, which Assimp does not know. */
static bool preflight_stl(gltf *file, byte_span *content) {
    if (memchr(content->data, 0, content->size)) return true;
    if (span_starts_with(*content, "SOLID") && !make_lower_case(file, content)) return false;
    return !span_starts_with(*content, "solid") || check_stl_ending(file, *content);
}

bool preflight(gltf *file, foreign_format format, byte_span *content) {
    if (content->size == 0) return error_set(&file->error, DIO_ERROR_FORMAT, "is empty");
    if (format == FORMAT_PLY) return preflight_ply(file, content);
    return format != FORMAT_STL || preflight_stl(file, content);
}
