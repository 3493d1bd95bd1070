#include "assets/gltf/draco.h"

#include "assets/gltf/draco_shim.h"
#include "base/error.h"

static accessor *new_array(arena *memory, size_t count, size_t width, component_type type) {
    accessor *array = arena_take(memory, 1, sizeof *array);
    const uint8_t *data = arena_take(memory, count, 4 * width);
    if (!array || !data) return NULL;
    *array = (accessor){count, width, type, .data = data, .stride = 4 * width};
    return array;
}

static bool expand_attribute(const draco_model *model, size_t count, attribute a,
                             geometry_source *source, arena *memory, dio_error *error) {
    const accessor *declared = source->attributes[a];
    source->attributes[a] = new_array(memory, count, declared->width, COMPONENT_FLOAT);
    if (!source->attributes[a]) return error_no_memory(error);
    float *values = (void *)source->attributes[a]->data;
    size_t id = source->draco.ids[a] - 1;
    bool integers;
    if (id > UINT32_MAX ||
        !draco_copy_attribute(model, (uint32_t)id, declared->width, values, &integers))
        return error_set(error, DIO_ERROR_FORMAT,
                         "the Draco data has no attribute %zu of %zu components", id,
                         declared->width);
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
