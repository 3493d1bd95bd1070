#include "assets/gltf/document.h"

#include "base/error.h"
#include "base/parallel.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

/* A model may take this much memory, and this many times the size of its files besides. */
enum { FREE_ALLOWANCE_MIB = 256, MAX_EXPANSION = 32 };

static const struct {
    const char *key, *noun;
    const char *extension; /* that holds it, or null */
} table_names[GLTF_TABLE_COUNT] = {
    [GLTF_ACCESSORS] = {"accessors", "accessor"},
    [GLTF_ANIMATIONS] = {"animations", "animation"},
    [GLTF_BUFFERS] = {"buffers", "buffer"},
    [GLTF_BUFFER_VIEWS] = {"bufferViews", "bufferView"},
    [GLTF_CAMERAS] = {"cameras", "camera"},
    [GLTF_IMAGES] = {"images", "image"},
    [GLTF_LIGHTS] = {"lights", "light", "KHR_lights_punctual"},
    [GLTF_MATERIALS] = {"materials", "material"},
    [GLTF_MESHES] = {"meshes", "mesh"},
    [GLTF_NODES] = {"nodes", "node"},
    [GLTF_SAMPLERS] = {"samplers", "sampler"},
    [GLTF_SCENES] = {"scenes", "scene"},
    [GLTF_SKINS] = {"skins", "skin"},
    [GLTF_TEXTURES] = {"textures", "texture"},
    [GLTF_VARIANTS] = {"variants", "variant", "KHR_materials_variants"},
};

bool gltf_ok(const gltf *file) {
    return file->error.code == DIO_OK;
}

/* Makes the message read like: mesh 2 "crate", primitive 0: attributes: cause. */
static void add_place(dio_error *error, element where) {
    enum { LONGEST_QUOTED_NAME = 200 }; /* a longer one would crowd out the cause */
    if (where.key) error_prefix(error, where.key);
    if (!where.owner) return;

    char quoted[LONGEST_QUOTED_NAME + sizeof " \"\""] = "", item[32] = "";
    const json *name = json_member(where.owner, "name");
    if (name && name->type == JSON_STRING && strlen(name->string) <= LONGEST_QUOTED_NAME)
        snprintf(quoted, sizeof quoted, " \"%s\"", name->string);
    if (where.item_noun) snprintf(item, sizeof item, ", %s %u", where.item_noun, where.item_index);
    error_set(error, error->code, "%s %u%s%s: %s", table_names[where.table].noun, where.index,
              quoted, item, error->message);
}

bool gltf_fail(element where, dio_status code, const char *format, ...) {
    if (!gltf_ok(where.file)) return false;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&where.file->error, code, format, arguments);
    va_end(arguments);
    add_place(&where.file->error, where);
    return false;
}

bool gltf_fail_with(element where, const dio_error *cause) {
    return gltf_fail(where, cause->code, "%s", cause->message);
}

bool gltf_fail_for_memory(gltf *file) {
    return gltf_ok(file) && error_no_memory(&file->error);
}

static bool is_first_notice(gltf *file, const char *format) {
    for (size_t i = 0; i < file->notice_formats.count; i++)
        if (file->notice_formats.items[i] == format) return false;
    return ARRAY_PUSH(&file->notice_formats, format) || gltf_fail_for_memory(file);
}

DIO_PRINTF(2, 0) static void tell(element where, const char *format, va_list arguments) {
    gltf *file = where.file;
    if (!file->desc.on_notice || !gltf_ok(file) || !is_first_notice(file, format)) return;
    dio_error notice;
    error_set_list(&notice, DIO_OK, format, arguments);
    add_place(&notice, where);
    error_prefix(&notice, file->path);
    file->desc.on_notice(notice.message, file->desc.user);
}

void gltf_notice(element where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (where.file->desc.strict) {
        dio_error loss;
        error_set_list(&loss, DIO_OK, format, arguments);
        gltf_fail(where, DIO_ERROR_UNSUPPORTED, "%s (an error in a strict load)", loss.message);
    } else {
        tell(where, format, arguments);
    }
    va_end(arguments);
}

void gltf_remark(element where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(where, format, arguments);
    va_end(arguments);
}

void *gltf_take(gltf *file, size_t count, size_t item_size) {
    void *items = work_is_cancelled() ? NULL : arena_take(&file->memory, count, item_size);
    if (!items) gltf_fail_for_memory(file);
    return items;
}

bool gltf_charge(element where, uint64_t bytes) {
    gltf *file = where.file;
    uint64_t allowed =
        ((uint64_t)FREE_ALLOWANCE_MIB << 20) + MAX_EXPANSION * file->files.total_size;
    file->charged_bytes += bytes;
    if (file->charged_bytes <= allowed) return true;
    return gltf_fail(where, DIO_ERROR_LIMIT,
                     "%zu bytes of file would expand to %zu MiB; "
                     "the limit is %d MiB plus %d times the files' size",
                     file->files.total_size, (size_t)(file->charged_bytes >> 20),
                     FREE_ALLOWANCE_MIB, MAX_EXPANSION);
}

bool gltf_charge_each(element where, uint64_t count, uint64_t bytes) {
    const uint64_t beyond_any_limit = (uint64_t)1 << 56;
    bool overflows = bytes > 0 && count > beyond_any_limit / bytes;
    return gltf_charge(where, overflows ? beyond_any_limit : count * bytes);
}

element gltf_root(gltf *file) {
    return (element){.file = file, .value = file->root};
}

const char *gltf_table_key(gltf_table table, const char **extension) {
    *extension = table_names[table].extension;
    return table_names[table].key;
}

bool gltf_index_tables(gltf *file) {
    element root = gltf_root(file);
    for (gltf_table table = 0; table < GLTF_TABLE_COUNT; table++) {
        const char *extension = table_names[table].extension;
        const json *array =
            gltf_array(extension ? gltf_extension(root, extension) : root, table_names[table].key);
        file->tables[table].array = array;
        file->tables[table].parts = gltf_take(file, array->count, sizeof(void *));
    }
    return gltf_ok(file);
}

uint32_t gltf_count(const gltf *file, gltf_table table) {
    return file->tables[table].array->count;
}

element gltf_at(gltf *file, gltf_table table, size_t index) {
    const json *value = &file->tables[table].array->items[index];
    element item = {file, value, value, table, (uint32_t)index};
    if (value->type != JSON_OBJECT) gltf_fail(item, DIO_ERROR_FORMAT, "must be an object");
    return item;
}

element gltf_item(element from, const char *key, const char *noun, size_t index) {
    from.value = &gltf_array(from, key)->items[index];
    from.item_noun = noun;
    from.item_index = (uint32_t)index;
    from.key = NULL;
    if (from.value->type != JSON_OBJECT) gltf_fail(from, DIO_ERROR_FORMAT, "must be an object");
    return from;
}

/* The bound keeps sums of offsets and sizes from overflowing. */
static bool check_integer(element from, const char *what, const json *value) {
    if (value->type != JSON_NUMBER)
        return gltf_fail(from, DIO_ERROR_FORMAT, "%s must be a number", what);
    double number = value->number;
    if (number >= 0 && number <= 0x1p48 && number == floor(number)) return true;
    return gltf_fail(from, DIO_ERROR_FORMAT, "%s is %g, but must be a whole number from 0 to 2^48",
                     what, number);
}

element gltf_resolve(element from, const char *what, const json *number, gltf_table table) {
    element absent = {.file = from.file};
    if (!number || !check_integer(from, what, number)) return absent;
    uint32_t count = gltf_count(from.file, table);
    if (number->number < count) return gltf_at(from.file, table, (size_t)number->number);
    gltf_fail(from, DIO_ERROR_FORMAT, "%s is %.0f, but the file has %u %s", what, number->number,
              count, count == 1 ? table_names[table].noun : table_names[table].key);
    return absent;
}

element gltf_reference(element from, const char *key, gltf_table table) {
    return gltf_resolve(from, key, json_member(from.value, key), table);
}

void *gltf_once(element item, size_t size, void (*read)(element item, void *part)) {
    if (!item.value || !gltf_ok(item.file)) return NULL;
    void **part = &item.file->tables[item.table].parts[item.index];
    if (!*part && (*part = gltf_take(item.file, 1, size))) read(item, *part);
    return gltf_ok(item.file) ? *part : NULL;
}

bool gltf_has(element from, const char *key) {
    return json_member(from.value, key) != NULL;
}

bool gltf_require(element from, const char *key) {
    return gltf_has(from, key) || gltf_fail(from, DIO_ERROR_FORMAT, "%s is missing", key);
}

static const json *member(element from, const char *key, json_type type) {
    static const char *const type_names[] = {
        [JSON_BOOLEAN] = "true or false", [JSON_NUMBER] = "a number",  [JSON_STRING] = "a string",
        [JSON_ARRAY] = "an array",        [JSON_OBJECT] = "an object",
    };
    const json *value = json_member(from.value, key);
    if (!value || value->type == type) return value;
    gltf_fail(from, DIO_ERROR_FORMAT, "%s must be %s", key, type_names[type]);
    return NULL;
}

element gltf_object(element from, const char *key) {
    from.value = member(from, key, JSON_OBJECT);
    from.key = key;
    return from;
}

element gltf_extension(element from, const char *name) {
    return gltf_object(gltf_object(from, "extensions"), name);
}

const json *gltf_array(element from, const char *key) {
    static const json empty = {.type = JSON_ARRAY};
    const json *value = member(from, key, JSON_ARRAY);
    return value ? value : &empty;
}

const char *gltf_string(element from, const char *key, const char *fallback) {
    const json *value = member(from, key, JSON_STRING);
    return value ? value->string : fallback;
}

bool gltf_flag(element from, const char *key) {
    const json *value = member(from, key, JSON_BOOLEAN);
    return value && value->boolean;
}

static bool check_real(element from, const char *key, const json *value) {
    return (value->type == JSON_NUMBER && fabs(value->number) <= FLT_MAX) ||
           gltf_fail(from, DIO_ERROR_FORMAT, "%s holds a value that is not a finite number", key);
}

float gltf_float(element from, const char *key, float fallback) {
    const json *value = member(from, key, JSON_NUMBER);
    return value && check_real(from, key, value) ? (float)value->number : fallback;
}

uint64_t gltf_integer(element from, const char *key, uint64_t fallback) {
    const json *value = json_member(from.value, key);
    return value && check_integer(from, key, value) ? (uint64_t)value->number : fallback;
}

/* Null if the member is absent, or on failure. */
static const json *numbers_of(element from, const char *key, size_t count) {
    const json *array = member(from, key, JSON_ARRAY);
    if (!array) return NULL;
    if (array->count != count) {
        gltf_fail(from, DIO_ERROR_FORMAT, "%s must have %zu numbers, not %u", key, count,
                  array->count);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        if (!check_real(from, key, &array->items[i])) return NULL;
    return array->items;
}

void gltf_doubles(element from, const char *key, size_t count, double *out) {
    const json *numbers = numbers_of(from, key, count);
    for (size_t i = 0; numbers && i < count; i++) out[i] = numbers[i].number;
}

void gltf_floats(element from, const char *key, size_t count, float *out) {
    const json *numbers = numbers_of(from, key, count);
    for (size_t i = 0; numbers && i < count; i++) out[i] = (float)numbers[i].number;
}

/* Exporters round factors to just outside their range. */
float gltf_clamp(float value, float most) {
    return fminf(fmaxf(value, 0), most);
}

float gltf_factor(element from, const char *key, float fallback) {
    return gltf_clamp(gltf_float(from, key, fallback), 1);
}

/* Exporters write the largest double, or the largest float rounded up, for "no limit". */
float gltf_amount(element from, const char *key, float fallback) {
    const json *value = member(from, key, JSON_NUMBER);
    return (float)fmin(fmax(value ? value->number : fallback, 0), FLT_MAX);
}

dio_rgb gltf_color(element from, const char *key, float fallback, float most) {
    float c[3] = {fallback, fallback, fallback};
    gltf_floats(from, key, 3, c);
    return (dio_rgb){gltf_clamp(c[0], most), gltf_clamp(c[1], most), gltf_clamp(c[2], most)};
}

size_t gltf_choice(element from, const char *key, const char *const *choices) {
    const char *text = gltf_string(from, key, choices[0]);
    for (size_t i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0) return i;
    gltf_fail(from, DIO_ERROR_FORMAT, "%s cannot be \"%s\"", key, text);
    return 0;
}
