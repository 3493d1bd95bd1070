#include "importer/collada/document.h"

#include "assets/scan/words.h"
#include "assets/uri.h"

#include <math.h>
#include <stdlib.h>

bool xml_is(const xml *tag, const char *name) {
    return tag && same_text(tag->name, name);
}

static xml *first_named(xml *tag, const char *name) {
    while (tag && !xml_is(tag, name)) tag = tag->next;
    return tag;
}

xml *xml_child(const xml *parent, const char *name) {
    return parent ? first_named(parent->first, name) : NULL;
}

xml *xml_next(const xml *tag) {
    return first_named(tag->next, tag->name);
}

xml *xml_following(const xml *root, const xml *at) {
    if (at->first) return at->first;
    while (at != root && !at->next) at = at->parent;
    return at == root ? NULL : at->next;
}

xml *xml_below(const xml *root, const char *name) {
    xml *at = root ? root->first : NULL;
    while (at && !xml_is(at, name)) at = xml_following(root, at);
    return at;
}

collada collada_read_document(import *im, byte_span content) {
    xml_fault fault;
    collada doc = {im, xml_parse(content.data, content.size, &fault)};
    if (!doc.root && !fault.cause) import_fail_for_memory();
    if (!doc.root)
        REFUSE("is truncated or is not XML: %s, at character %zu", fault.cause, fault.offset);
    if (!xml_is(doc.root, "COLLADA")) REFUSE("is XML, but not COLLADA");
    for (xml *at = doc.root; at; at = xml_following(doc.root, at)) {
        name_index_add(&doc.ids, xml_attribute(at, "id"), at);
        if (xml_is(at, "morph")) name_index_add(&doc.morphs, xml_attribute(at, "source"), at);
    }
    name_index_sort(&doc.morphs);
    name_index_sort(&doc.ids);
    const xml *tool = xml_below(xml_child(doc.root, "asset"), "authoring_tool");
    doc.blender_version = tool ? import_blender_version(tool->text) : 0;
    return doc;
}

const char *collada_name(const xml *tag) {
    const char *name = xml_attribute(tag, "name"), *id = xml_attribute(tag, "id");
    return name[0] ? name : id[0] ? id : xml_attribute(tag, "sid");
}

static xml *find_id(const collada *doc, const char *id, const char *kind) {
    FOR_EACH_NAMED (entry, &doc->ids, id)
        if (!kind || xml_is(entry->item, kind)) return entry->item;
    return NULL;
}

xml *collada_find(const collada *doc, const char *url, const char *kind) {
    const char *id = url + (url[0] == '#');
    xml *found = find_id(doc, id, kind);
    if (found || !strchr(id, '%')) return found;
    char *plain = NEW(char, strlen(id) + 1);
    uri_unescape(id, plain);
    return find_id(doc, plain, kind);
}

xml *collada_require(const collada *doc, const char *url, const char *kind) {
    xml *found = collada_find(doc, url, kind);
    if (!found) REFUSE("is damaged: it lacks the <%s> \"%s\"", kind, url);
    return found;
}

static _Noreturn void refuse_word(const xml *tag, byte_span word, const char *expected) {
    const xml *owner = tag;
    while (owner->parent && !collada_name(owner)[0]) owner = owner->parent;
    REFUSE("a <%s> of \"%s\" has \"%.*s\" in place of %s", tag->name, collada_name(owner),
           QUOTED(word), expected);
}

number_list *collada_numbers(xml *tag) {
    if (!tag) return NEW(number_list, 1);
    if (tag->made) return tag->made;
    ARRAY(double) values = {0};
    for (byte_span rest = span_of_text(tag->text), word; (word = word_take(&rest)).size > 0;) {
        double value = word_is(word, "true");
        if (!word_to_real(word, &value) && !word_is(word, "true") && !word_is(word, "false"))
            refuse_word(tag, word, "a number");
        PUSH(&values, value);
    }
    number_list *list = tag->made = NEW(number_list, 1);
    *list = (number_list){values.items, values.count};
    return list;
}

double collada_number(xml *tag, double fallback) {
    return tag && collada_numbers(tag)->count > 0 ? collada_numbers(tag)->items[0] : fallback;
}

void collada_add_indices(const xml *tag, index_list *out) {
    byte_span rest = span_of_text(tag ? tag->text : "");
    for (byte_span word; (word = word_take(&rest)).size > 0;) {
        double value;
        if (!word_to_number(word, &value) || value != floor(value) || value >= UINT32_MAX)
            refuse_word(tag, word, "an index");
        PUSH(out, value < 0 ? UINT32_MAX : (uint32_t)value);
    }
}

static size_t size_attribute(const xml *tag, const char *name, size_t fallback) {
    const char *text = xml_attribute(tag, name);
    return text[0] ? MIN(strtoull(text, NULL, 10), UINT32_MAX) : fallback;
}

/* A parameter with no name is a column to skip, unless none has one. */
static void choose_columns(const xml *accessor_tag, source *out) {
    size_t column = 0, most = MIN(out->stride, COUNT_OF(out->columns));
    FOR_EACH_CHILD (param, accessor_tag, "param") {
        if (xml_attribute(param, "name")[0] && column < out->stride && out->width < most)
            out->columns[out->width++] = column;
        column++;
    }
    if (out->width > 0 && column > 1) return;
    for (out->width = 0; out->width < most; out->width++) out->columns[out->width] = out->width;
}

static xml *array_of(const collada *doc, const xml *tag, const xml *accessor_tag) {
    for (xml *child = tag->first; child; child = child->next)
        if (strstr(child->name, "_array")) return child;
    return collada_require(doc, xml_attribute(accessor_tag, "source"), "float_array");
}

/* Counts are often wrong, so the array itself says how many entries there are. */
static source *read_source(const collada *doc, const xml *tag) {
    const xml *accessor_tag = xml_child(xml_child(tag, "technique_common"), "accessor");
    source *out = NEW(source, 1);
    *out = (source){xml_attribute(tag, "id"), .offset = size_attribute(accessor_tag, "offset", 0),
                    .stride = MAX(size_attribute(accessor_tag, "stride", 1), 1)};
    choose_columns(accessor_tag, out);
    xml *array = array_of(doc, tag, accessor_tag);
    bool has_numbers =
        xml_is(array, "float_array") || xml_is(array, "int_array") || xml_is(array, "bool_array");
    out->numbers = collada_numbers(has_numbers ? array : NULL);
    byte_span rest = span_of_text(has_numbers ? "" : array->text);
    for (byte_span word; (word = word_take(&rest)).size > 0;)
        PUSH(&out->names, import_copy_text(word.data, word.size));
    size_t values = out->numbers->count + out->names.count;
    size_t first_end = out->offset + out->columns[out->width - 1] + 1;
    out->count = values >= first_end ? (values - first_end) / out->stride + 1 : 0;
    return out;
}

const source *collada_source(const collada *doc, const xml *input) {
    if (!input) return NULL;
    xml *tag = collada_require(doc, xml_attribute(input, "source"), "source");
    if (!tag->made) tag->made = read_source(doc, tag);
    return tag->made;
}

xml *collada_input(const xml *parent, const char *semantic) {
    FOR_EACH_CHILD (input, parent, "input")
        if (same_text(xml_attribute(input, "semantic"), semantic)) return input;
    return NULL;
}

const source *collada_required_source(const collada *doc, const xml *parent, const char *semantic) {
    const source *found = collada_source(doc, collada_input(parent, semantic));
    if (!found) REFUSE("is damaged: an <input> for %s is missing", semantic);
    return found;
}

static size_t checked_place(const source *from, size_t entry, size_t column, bool has_type) {
    if (entry >= from->count || !has_type)
        REFUSE("entry %zu of <source> \"%s\" is used, but it has %zu", entry, from->id,
               has_type ? from->count : 0);
    return from->offset + entry * from->stride + from->columns[column];
}

double *source_place(const source *from, size_t entry, size_t column) {
    return &from->numbers->items[checked_place(from, entry, column, from->numbers->count > 0)];
}

double source_number(const source *from, size_t entry, size_t column, double fallback) {
    return column < from->width ? *source_place(from, entry, column) : fallback;
}

const char *source_name(const source *from, size_t entry) {
    return from->names.items[checked_place(from, entry, 0, from->names.count > 0)];
}
