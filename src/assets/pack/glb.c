/* The buffer, the root and the container of a packed file. */
#include "assets/gltf/container.h"
#include "assets/gltf/extensions.h"
#include "assets/gltf/packed.h"
#include "assets/gltf/view.h"
#include "assets/pack/packer.h"
#include "base/hash.h"
#include "base/parallel.h"

#include <diorama/memory.h>

#include <stdio.h>

enum { ALIGNMENT = 16, MOST_GLB_GIB = 4 };

static bool check_size(packer *p, uint64_t size) {
    return size < (uint64_t)MOST_GLB_GIB << 30 ||
           gltf_fail(gltf_root(p->file), DIO_ERROR_LIMIT,
                     "the packed file would pass the %d GiB that a GLB can hold; split the model",
                     MOST_GLB_GIB);
}

/* glTF has no empty views. */
json pack_add_view(packer *p, json view, byte_span bytes) {
    draft *d = &p->out;
    if (bytes.size == 0) bytes = (byte_span){(const uint8_t *)"", 1};
    view = draft_with(d, view, named("buffer", number(0)));
    view = draft_with(d, view, named("byteOffset", number((double)p->binary_size)));
    view = draft_with(d, view, named("byteLength", number((double)bytes.size)));
    p->binary_size += ROUND_UP(bytes.size, ALIGNMENT);
    if (!ARRAY_PUSH(&p->pieces, bytes)) gltf_fail_for_memory(p->file);
    check_size(p, p->binary_size);
    return draft_add(d, GLTF_BUFFER_VIEWS, view);
}

static json hash_text(draft *d, uint64_t hash) {
    char text[PACKED_HASH_DIGITS + 1];
    snprintf(text, sizeof text, "%016llx", (unsigned long long)hash);
    return draft_text(d, span_of_text(text));
}

json pack_entry(packer *p, json members, uint64_t source, byte_span bytes,
                dio_texture_format format) {
    draft *d = &p->out;
    members = draft_with(d, members, named("source", hash_text(d, source)));
    members = draft_with(d, members, named("hash", hash_text(d, packed_hash(bytes, format))));
    return draft_with(d, members, named("bufferView", pack_add_view(p, ABSENT, bytes)));
}

void pack_use_extension(packer *p, const char *name) {
    for (size_t i = 0; i < p->extensions_used.count; i++)
        if (strcmp(p->extensions_used.items[i].string, name) == 0) return;
    if (!ARRAY_PUSH(&p->extensions_used, string(name))) gltf_fail_for_memory(p->file);
}

json pack_with_extension(packer *p, json object, const char *name, json value) {
    draft *d = &p->out;
    json all =
        draft_with(d, value_or_absent(json_member(&object, "extensions")), named(name, value));
    return draft_with(d, object, named("extensions", all.count > 0 ? all : ABSENT));
}

static json without_meshopt(packer *p, json object) {
    if (!json_member(&object, "extensions")) return object;
    return pack_with_extension(p, pack_with_extension(p, object, MESHOPT_EXTENSION, ABSENT),
                               OLDER_MESHOPT_EXTENSION, ABSENT);
}

/* Those of an earlier packing are emptied, or dropped if they come last. */
static void copy_views(packer *p) {
    gltf *file = p->file;
    size_t count = gltf_count(file, GLTF_BUFFER_VIEWS);
    bool *is_outdated = gltf_take(file, count, sizeof *is_outdated);
    if (!is_outdated) return;
    gltf_mark_packed_views(file, is_outdated);
    while (count > 0 && is_outdated[count - 1]) count--;
    for (size_t i = 0; i < count && gltf_ok(file); i++) {
        element item = gltf_at(file, GLTF_BUFFER_VIEWS, i);
        const gltf_view *view = gltf_filled_view(item);
        if (view)
            pack_add_view(p, without_meshopt(p, *item.value),
                          is_outdated[i] ? (byte_span){0} : view->bytes);
    }
}

/* A draft's accessors, views and images are added as they are found to be used. */
bool pack_copy_document(packer *p) {
    for (gltf_table t = 0; t < GLTF_TABLE_COUNT; t++) {
        if (t == GLTF_BUFFERS || t == GLTF_BUFFER_VIEWS || t == GLTF_IMAGES ||
            (t == GLTF_ACCESSORS && !p->is_gltf))
            continue;
        for (size_t i = 0; i < gltf_count(p->file, t); i++)
            draft_add(&p->out, t, p->file->tables[t].array->items[i]);
    }
    if (p->is_gltf) copy_views(p);
    return gltf_ok(p->file);
}

#define LIST(d, array)                                                                             \
    ((array).count > 0 ? draft_group(d, JSON_ARRAY, (array).count, (array).items) : ABSENT)

/* The file's own names, which are strings, and then `more`. */
static json list_extensions(packer *p, const char *key, size_t more_count, const json *more) {
    static const char *const outdated[] = {MESHOPT_EXTENSION, OLDER_MESHOPT_EXTENSION,
                                           PACKED_EXTENSION};
    const json *own = gltf_array(gltf_root(p->file), key);
    json *names, list = draft_list(&p->out, own->count + more_count, &names);
    if (!names) return ABSENT;
    list.count = 0;
    for (size_t i = 0; i < own->count; i++) {
        bool is_kept = p->keeps_draco || strcmp(own->items[i].string, DRACO_EXTENSION) != 0;
        for (size_t k = 0; k < COUNT_OF(outdated); k++)
            is_kept &= strcmp(own->items[i].string, outdated[k]) != 0;
        if (is_kept) names[list.count++] = own->items[i];
    }
    for (size_t i = 0; i < more_count; i++) names[list.count++] = more[i];
    return named(key, list.count > 0 ? list : ABSENT);
}

static json describe_buffer(packer *p) {
    draft *d = &p->out;
    bool has_own = p->is_gltf && gltf_count(p->file, GLTF_BUFFERS) > 0;
    json buffer =
        has_own ? without_meshopt(p, p->file->tables[GLTF_BUFFERS].array->items[0]) : ABSENT;
    buffer = draft_with(d, draft_with(d, buffer, named("uri", ABSENT)),
                        named("byteLength", number((double)p->binary_size)));
    return p->binary_size > 0 ? draft_group(d, JSON_ARRAY, 1, &buffer) : ABSENT;
}

static json describe_root(packer *p) {
    draft *d = &p->out;
    json root = *p->file->root;
    if (!p->is_gltf)
        root = OBJECT(d,
                      named("asset", OBJECT(d, named("version", string("2.0")),
                                            named("generator", string("Diorama " DIO_VERSION)))),
                      named("scene", number(0)));
    for (gltf_table t = 0; t < GLTF_TABLE_COUNT; t++) {
        const char *extension, *key = gltf_table_key(t, &extension);
        json table =
            named(key, t == GLTF_BUFFERS ? describe_buffer(p) : LIST(d, d->tables[t].items));
        if (!extension) {
            root = draft_with(d, root, table);
        } else if (!p->is_gltf && !is_absent(table)) {
            root = pack_with_extension(p, root, extension, OBJECT(d, table));
            pack_use_extension(p, extension);
        }
    }
    root = pack_with_extension(p, root, PACKED_EXTENSION,
                               OBJECT(d, named("version", number(PACKED_VERSION)),
                                      named("lods", LIST(d, p->lods)),
                                      named("textures", LIST(d, p->textures))));
    pack_use_extension(p, PACKED_EXTENSION);
    json used =
        list_extensions(p, "extensionsUsed", p->extensions_used.count, p->extensions_used.items);
    json required = list_extensions(p, "extensionsRequired", 0, NULL);
    return gltf_ok(p->file) ? draft_with(d, draft_with(d, root, used), required) : ABSENT;
}

static uint8_t *put_padded(uint8_t *at, byte_span bytes, size_t size, int filler) {
    parallel_copy(at, bytes.data, bytes.size);
    memset(at + bytes.size, filler, size - bytes.size);
    return at + size;
}

/* Spaces after the JSON align the binary chunk's data. */
static byte_span join(packer *p, byte_span text) {
    enum { HEADERS = GLB_HEADER_SIZE + 2 * CHUNK_HEADER_SIZE };
    size_t text_size = ROUND_UP(text.size + HEADERS, ALIGNMENT) - HEADERS;
    uint64_t size = HEADERS + text_size + p->binary_size - (p->binary_size ? 0 : CHUNK_HEADER_SIZE);
    if (!check_size(p, size)) return (byte_span){0};
    uint8_t *whole = dio_malloc(size + CHUNK_HEADER_SIZE);
    if (!whole) return gltf_fail_for_memory(p->file), (byte_span){0};
    const uint32_t head[] = {load_le32((const uint8_t *)"glTF"), 2, (uint32_t)size,
                             (uint32_t)text_size, CHUNK_JSON};
    const uint32_t binary_head[] = {(uint32_t)p->binary_size, CHUNK_BINARY};
    memcpy(whole, head, sizeof head);
    uint8_t *at = put_padded(whole + sizeof head, text, text_size, ' ');
    memcpy(at, binary_head, sizeof binary_head);
    at += sizeof binary_head;
    for (size_t i = 0; i < p->pieces.count; i++)
        at = put_padded(at, p->pieces.items[i], ROUND_UP(p->pieces.items[i].size, ALIGNMENT), 0);
    return (byte_span){whole, size};
}

byte_span pack_assemble(packer *p) {
    json root = describe_root(p);
    byte_span text = gltf_ok(p->file) ? json_write(&root) : (byte_span){0};
    if (!text.data) return gltf_fail_for_memory(p->file), text;
    byte_span whole = join(p, text);
    dio_free((void *)text.data);
    return whole;
}
