#include "assets/gltf/draco.h"

#include "assets/gltf/draco_shim.h"
#include "assets/gltf/extensions.h"
#include "assets/gltf/view.h"
#include "base/error.h"

static accessor *new_array(arena *memory, size_t count, size_t width, component_type type) {
    accessor *array = arena_take(memory, 1, sizeof *array);
    const uint8_t *data = arena_take(memory, count, 4 * width);
    if (!array || !data) return NULL;
    *array = (accessor){count, width, type, .data = data, .stride = 4 * width};
    return array;
}

/* Floats, in which integers are not yet normalised. Null on failure. */
static accessor *read_values(const draco_model *model, size_t count, size_t width, size_t id,
                             arena *memory, bool *integers, dio_error *error) {
    accessor *array = new_array(memory, count, width, COMPONENT_FLOAT);
    if (!array) return error_no_memory(error), NULL;
    if (id <= UINT32_MAX &&
        draco_copy_attribute(model, (uint32_t)id, width, (void *)array->data, integers))
        return array;
    error_set(error, DIO_ERROR_FORMAT, "the Draco data has no attribute %zu of %zu components", id,
              width);
    return NULL;
}

static bool expand_attribute(const draco_model *model, size_t count, attribute a,
                             geometry_source *source, arena *memory, dio_error *error) {
    const accessor *declared = source->attributes[a];
    bool integers;
    source->attributes[a] = read_values(model, count, declared->width, source->draco.ids[a] - 1,
                                        memory, &integers, error);
    if (!source->attributes[a]) return false;
    float *values = (void *)source->attributes[a]->data;
    for (size_t i = 0; integers && i < count * declared->width; i++)
        values[i] = accessor_scale(declared, values[i]);
    return true;
}

static bool has_count(const accessor *array, size_t count) {
    return !array || array->count == count;
}

/* Exporters often declare the count from before compression, which matters only if some arrays
 * were left as they were. */
static bool check_counts(const geometry_source *source, size_t count, dio_error *error) {
    bool equal = true;
    for (attribute a = 0; a < ATTRIBUTE_COUNT; a++)
        equal &= has_count(source->attributes[a], count);
    for (size_t t = 0; t < source->target_count; t++)
        for (attribute a = 0; a < PLAIN_ATTRIBUTE_COUNT; a++)
            equal &= has_count(source->targets[t].offsets[a], count);
    if (!equal)
        return error_set(error, DIO_ERROR_FORMAT,
                         "the Draco data has %zu vertices, but the uncompressed arrays do not",
                         count);
    return gltf_geometry_index_count(source) > 0 ||
           error_set(error, DIO_ERROR_FORMAT, "the Draco data is empty");
}

static bool expand(const draco_model *model, draco_counts counts, geometry_source *source,
                   arena *memory, dio_error *error) {
    for (attribute a = 0; a < ATTRIBUTE_COUNT; a++)
        if (source->attributes[a] && source->draco.ids[a] &&
            !expand_attribute(model, counts.points, a, source, memory, error))
            return false;
    source->indices = NULL;
    source->mode = counts.indices > 0 ? MODE_TRIANGLES : MODE_POINTS;
    if (counts.indices > 0) {
        source->indices = new_array(memory, counts.indices, 1, COMPONENT_UINT32);
        if (!source->indices) return error_no_memory(error);
        draco_copy_indices(model, (void *)source->indices->data);
    }
    return check_counts(source, counts.points, error);
}

bool gltf_draco_expand(geometry_source *source, arena *memory, dio_error *error) {
    draco_counts counts;
    draco_model *model =
        draco_decode(source->draco.bytes.data, source->draco.bytes.size, &counts, error);
    bool ok = model && expand(model, counts, source, memory, error);
    draco_free(model);
    return ok;
}

/* In place, since no type is wider than a float. The host is little-endian. */
static void narrow_to(const accessor *declared, accessor *array) {
    array->type = declared->type;
    array->normalized = declared->normalized;
    array->stride = accessor_entry_size(array);
    uint8_t *data = (uint8_t *)array->data;
    for (size_t i = 0, size = array->stride / array->width; i < array->count * array->width; i++) {
        float value;
        memcpy(&value, data + sizeof value * i, sizeof value);
        int64_t whole = (int64_t)MIN(MAX(value, -0x1p32f), 0x1p32f);
        memcpy(data + size * i, &whole, size);
    }
}

static void read_listed(const draco_model *model, size_t count, element primitive, element ids,
                        accessor *out) {
    gltf *file = primitive.file;
    for (size_t i = 0; i < ids.value->count && gltf_ok(file); i++) {
        const char *key = ids.value->items[i].key;
        const accessor *declared = gltf_accessor(gltf_object(primitive, "attributes"), key, 1, 4);
        if (!declared || !gltf_charge_each(primitive, count, sizeof(float) * declared->width))
            continue;
        bool integers;
        dio_error error;
        accessor *array = read_values(model, count, declared->width, gltf_integer(ids, key, 0),
                                      &file->memory, &integers, &error);
        if (!array) {
            gltf_fail_with(primitive, &error);
            return;
        }
        if (integers && declared->type != COMPONENT_FLOAT) narrow_to(declared, array);
        out[i] = *array;
    }
}

const accessor *gltf_draco_attributes(element primitive) {
    element extension = gltf_extension(primitive, DRACO_EXTENSION),
            ids = gltf_object(extension, "attributes");
    const gltf_view *view = gltf_filled_view_of(extension);
    accessor *arrays =
        view && ids.value ? gltf_take(primitive.file, ids.value->count, sizeof *arrays) : NULL;
    if (!arrays) return NULL;
    draco_counts counts;
    dio_error error;
    draco_model *model = draco_decode(view->bytes.data, view->bytes.size, &counts, &error);
    if (model)
        read_listed(model, counts.points, primitive, ids, arrays);
    else
        gltf_fail_with(primitive, &error);
    draco_free(model);
    return gltf_ok(primitive.file) ? arrays : NULL;
}
