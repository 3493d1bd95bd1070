#include "assets/gltf/draft.h"

#include "assets/gltf/named_files.h"
#include "assets/gltf/texture.h"
#include "assets/gltf/view.h"
#include "assets/image.h"

#include <diorama/memory.h>

static const json empty_object = {.type = JSON_OBJECT};

void *draft_copy(draft *d, const void *items, size_t count, size_t item_size) {
    void *copy = gltf_take(d->file, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

json draft_text(draft *d, byte_span text) {
    char *copy = text.size > 0 ? gltf_take(d->file, text.size + 1, 1) : NULL;
    return copy ? string(memcpy(copy, text.data, text.size)) : ABSENT;
}

json draft_group(draft *d, json_type type, size_t count, const json *items) {
    const json *copy = draft_copy(d, items, count, sizeof *items);
    return copy ? (json){.type = type, .count = (uint32_t)count, .items = copy} : ABSENT;
}

json draft_list(draft *d, size_t count, json **items) {
    *items = gltf_take(d->file, count, sizeof **items);
    return *items ? (json){.type = JSON_ARRAY, .count = (uint32_t)count, .items = *items} : ABSENT;
}

json draft_with(draft *d, json object, json member) {
    size_t before = object.type == JSON_OBJECT ? object.count : 0;
    json *members = gltf_take(d->file, before + 1, sizeof *members);
    if (!members) return ABSENT;
    uint32_t count = 0;
    for (size_t i = 0; i < before; i++)
        if (strcmp(object.items[i].key, member.key) != 0) members[count++] = object.items[i];
    if (!is_absent(member)) members[count++] = member;
    json_order_members(members, count);
    return (json){.type = JSON_OBJECT, .count = count, .items = members};
}

json draft_floats(draft *d, size_t count, const float *values) {
    json *items, list = draft_list(d, count, &items);
    for (size_t i = 0; items && i < count; i++) items[i] = number(values[i]);
    return list;
}

/* `part` is what gltf_once would make of the item, or null to let it. */
static json add_with_part(draft *d, gltf_table table, json item, void *part) {
    if (ARRAY_PUSH(&d->tables[table].items, item) && ARRAY_PUSH(&d->tables[table].parts, part))
        return number((double)d->tables[table].items.count - 1);
    gltf_fail_for_memory(d->file);
    return ABSENT;
}

json draft_add(draft *d, gltf_table table, json item) {
    return add_with_part(d, table, item, NULL);
}

json draft_accessor(draft *d, accessor values) {
    if (values.stride == 0) values.stride = 4 * values.width;
    return add_with_part(d, GLTF_ACCESSORS, empty_object, draft_copy(d, &values, 1, sizeof values));
}

json draft_float_accessor(draft *d, const void *values, size_t count, size_t width) {
    return values ? draft_accessor(d, (accessor){count, width, COMPONENT_FLOAT, .data = values})
                  : ABSENT;
}

json draft_index_accessor(draft *d, const uint32_t *indices, size_t count) {
    return indices ? draft_accessor(
                         d, (accessor){count, 1, COMPONENT_UINT32, .data = (const void *)indices})
                   : ABSENT;
}

json draft_view(draft *d, byte_span bytes) {
    gltf_view view = {bytes};
    return add_with_part(d, GLTF_BUFFER_VIEWS, empty_object, draft_copy(d, &view, 1, sizeof view));
}

json draft_derived_image(draft *d, const image_recipe *recipe) {
    return add_with_part(d, GLTF_IMAGES, empty_object, gltf_derived_image(d->file, recipe));
}

bool draft_find_picture(draft *d, const char *path, byte_span *bytes) {
    dio_error error;
    if (bytes->data || file_search_read(&d->file->search, path, FILE_PICTURE, bytes, &error)) {
        if (image_measure(*bytes, &(dio_image){0}, &error)) return true;
        error_prefix(&error, path);
    }
    gltf_leave_out_picture(gltf_root(d->file), &error);
    return false;
}

draft draft_from_document(gltf *file) {
    draft d = {file};
    for (size_t i = 0; i < gltf_count(file, GLTF_ACCESSORS); i++)
        gltf_check_accessor(gltf_at(file, GLTF_ACCESSORS, i));
    for (gltf_table t = 0; t < GLTF_TABLE_COUNT; t++)
        for (size_t i = 0; i < gltf_count(file, t) && gltf_ok(file); i++)
            add_with_part(&d, t, file->tables[t].array->items[i], file->tables[t].parts[i]);
    return d;
}

void draft_free(draft *d) {
    for (gltf_table t = 0; t < GLTF_TABLE_COUNT; t++) {
        dio_free(d->tables[t].items.items);
        dio_free(d->tables[t].parts.items);
    }
}

bool draft_finish(draft *d) {
    gltf *file = d->file;
    file->root = &empty_object;
    for (gltf_table t = 0; t < GLTF_TABLE_COUNT; t++) {
        json array = draft_group(d, JSON_ARRAY, d->tables[t].items.count, d->tables[t].items.items);
        file->tables[t].array = draft_copy(d, &array, 1, sizeof array);
        file->tables[t].parts =
            draft_copy(d, d->tables[t].parts.items, d->tables[t].parts.count, sizeof(void *));
    }
    draft_free(d);
    return gltf_ok(file);
}
