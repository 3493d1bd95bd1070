#include "assets/gltf/packed.h"

#include "assets/gltf/extensions.h"
#include "base/hash.h"

#include <diorama/packet.h>

#include <stdatomic.h>
#include <stdlib.h>

const char *const packed_format_names[] = {"RGBA8", "RGBA16F", "BC1",  "BC1_OPAQUE",  "BC2", "BC3",
                                           "BC4",   "BC5",     "BC6H", "BC6H_SIGNED", "BC7"};

typedef struct entry {
    uint64_t source, hash; /* of what it was made from, and of its bytes */
    byte_span bytes;
    uint32_t view, uses;
    dio_texture_desc texture;
} entry;

typedef struct entry_list {
    entry *items; /* by source */
    size_t count;
} entry_list;

typedef struct gltf_packed {
    entry_list lods, textures;
    atomic_bool is_damaged;
} gltf_packed;

/* The getters of document.h would fail the load. These give a value that no check accepts. */
static uint32_t integer_in(const json *object, const char *key, uint32_t fallback) {
    const json *value = json_member(object, key);
    if (!value) return fallback;
    bool fits = value->type == JSON_NUMBER && value->number >= 0 && value->number < UINT32_MAX;
    return fits ? (uint32_t)value->number : UINT32_MAX;
}

static const char *text_in(const json *object, const char *key) {
    const json *value = json_member(object, key);
    return value && value->type == JSON_STRING ? value->string : "";
}

static bool flag_in(const json *object, const char *key) {
    const json *value = json_member(object, key);
    return value && value->type == JSON_BOOLEAN && value->boolean;
}

static bool read_hash(const json *object, const char *key, uint64_t *out) {
    const char *text = text_in(object, key);
    *out = strtoull(text, NULL, 16);
    return strlen(text) == PACKED_HASH_DIGITS;
}

static bool read_entry(const gltf *file, const json *item, entry *out) {
    out->view = integer_in(item, "bufferView", UINT32_MAX);
    if (out->view >= gltf_count(file, GLTF_BUFFER_VIEWS)) return false;
    const json *view = &file->tables[GLTF_BUFFER_VIEWS].array->items[out->view];
    return read_hash(item, "source", &out->source) && read_hash(item, "hash", &out->hash) &&
           span_slice(file->binary_chunk, integer_in(view, "byteOffset", 0),
                      integer_in(view, "byteLength", UINT32_MAX), &out->bytes);
}

static bool read_texture(const json *item, entry *out) {
    dio_texture_format format = 0;
    while (format <= DIO_TEXTURE_BC7 &&
           strcmp(text_in(item, "format"), packed_format_names[format]) != 0)
        format++;
    out->texture = (dio_texture_desc){integer_in(item, "width", 0),
                                      integer_in(item, "height", 0),
                                      out->bytes.data,
                                      flag_in(item, "linear"),
                                      .format = format,
                                      .level_count = integer_in(item, "levels", 0)};
    out->uses = (flag_in(item, "channels") ? DIO_TEXTURE_USE_CHANNELS : 0) |
                (flag_in(item, "coverage") ? DIO_TEXTURE_USE_COVERAGE : 0);
    return out->bytes.size > 0 && dio_texture_size(&out->texture) == out->bytes.size;
}

static int compare_entries(const void *a, const void *b) {
    uint64_t first = ((const entry *)a)->source, second = ((const entry *)b)->source;
    return (first > second) - (first < second);
}

static entry_list read_list(gltf *file, const json *list, bool of_textures) {
    if (list && list->type != JSON_ARRAY) file->packed->is_damaged = true;
    if (!list || list->type != JSON_ARRAY) return (entry_list){0};
    entry_list made = {gltf_take(file, list->count, sizeof(entry))};
    for (const json *item = list->items; made.items && item < list->items + list->count; item++) {
        entry *own = &made.items[made.count];
        if (read_entry(file, item, own) && (!of_textures || read_texture(item, own)))
            made.count++;
        else
            file->packed->is_damaged = true;
    }
    if (made.items) qsort(made.items, made.count, sizeof(entry), compare_entries);
    return made;
}

bool gltf_read_packed(gltf *file) {
    const json *extension = json_member(json_member(file->root, "extensions"), PACKED_EXTENSION);
    if (!extension) return true;
    if (integer_in(extension, "version", 0) != PACKED_VERSION || !file->binary_chunk.data) {
        gltf_remark(gltf_root(file),
                    "packed data of another version, or outside a GLB, is ignored");
        return gltf_ok(file);
    }
    if (!(file->packed = gltf_take(file, 1, sizeof *file->packed))) return false;
    file->packed->lods = read_list(file, json_member(extension, "lods"), false);
    file->packed->textures = read_list(file, json_member(extension, "textures"), true);
    return gltf_ok(file);
}

bool gltf_has_packed_lods(const gltf *file) {
    return file->packed && file->packed->lods.count > 0;
}

/* The position of the first entry whose source is not less. */
static size_t first_from(const entry_list *list, uint64_t source) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (list->items[middle].source < source)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t packed_hash(byte_span bytes, dio_texture_format format) {
    return hash_content(bytes.data, bytes.size) + format;
}

static bool is_intact(gltf_packed *packed, const entry *own) {
    if (packed_hash(own->bytes, own->texture.format) == own->hash) return true;
    packed->is_damaged = true;
    return false;
}

byte_span gltf_find_packed_lods(uint64_t mesh, void *file) {
    gltf_packed *packed = ((const gltf *)file)->packed;
    size_t at = first_from(&packed->lods, mesh);
    const entry *found = at < packed->lods.count ? &packed->lods.items[at] : NULL;
    return found && found->source == mesh && is_intact(packed, found) ? found->bytes
                                                                      : (byte_span){0};
}

dio_texture_desc gltf_find_packed_texture(const gltf *file, uint64_t source,
                                          dio_texture_desc wanted, uint32_t uses) {
    const entry_list *list = &file->packed->textures;
    for (size_t at = first_from(list, source); at < list->count && list->items[at].source == source;
         at++) {
        const entry *own = &list->items[at];
        if (own->texture.width == wanted.width && own->texture.height == wanted.height &&
            own->texture.linear == wanted.linear && (own->uses & uses) == uses)
            return is_intact(file->packed, own) ? own->texture : (dio_texture_desc){0};
    }
    return (dio_texture_desc){0};
}

bool gltf_report_packed(gltf *file) {
    if (file->packed && file->packed->is_damaged)
        gltf_notice(gltf_root(file), "packed data that is damaged is left out, which slows the "
                                     "load: pack the original again");
    return gltf_ok(file);
}

void gltf_mark_packed_views(const gltf *file, bool *flags) {
    if (!file->packed) return;
    const entry_list lists[] = {file->packed->lods, file->packed->textures};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t k = 0; k < lists[i].count; k++) {
            const entry *own = &lists[i].items[k];
            flags[own->view] = flags[own->view] || is_intact(file->packed, own);
        }
}
