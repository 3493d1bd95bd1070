#include "assets/gltf/accessor.h"

#include "assets/gltf/view.h"

#include <math.h>

/* Zero for a type that glTF does not have. */
static size_t component_size(uint64_t type) {
    switch (type) {
    case COMPONENT_INT8:
    case COMPONENT_UINT8: return 1;
    case COMPONENT_INT16:
    case COMPONENT_UINT16: return 2;
    case COMPONENT_UINT32:
    case COMPONENT_FLOAT: return 4;
    default: return 0;
    }
}

size_t accessor_entry_size(const accessor *source) {
    return source->width * component_size(source->type);
}

static bool is_unsigned(component_type type) {
    return type == COMPONENT_UINT8 || type == COMPONENT_UINT16 || type == COMPONENT_UINT32;
}

/* Files need not be aligned, so values are copied out. They are little-endian, as is the host. */
#define LOAD(type, at) (*(type *)memcpy(&(type){0}, at, sizeof(type)))

static uint32_t unsigned_at(const uint8_t *data, component_type type, size_t i) {
    if (type == COMPONENT_UINT8) return data[i];
    return type == COMPONENT_UINT16 ? LOAD(uint16_t, data + 2 * i) : LOAD(uint32_t, data + 4 * i);
}

static float largest_value(component_type type) {
    switch (type) {
    case COMPONENT_INT8: return INT8_MAX;
    case COMPONENT_UINT8: return UINT8_MAX;
    case COMPONENT_INT16: return INT16_MAX;
    case COMPONENT_UINT16: return UINT16_MAX;
    default: return 0x1p32f;
    }
}

float accessor_scale(const accessor *source, float integer) {
    return source->normalized ? MAX(integer / largest_value(source->type), -1.0f) : integer;
}

static float float_at(const accessor *source, const uint8_t *entry, size_t i) {
    switch (source->type) {
    case COMPONENT_FLOAT: return LOAD(float, entry + 4 * i);
    case COMPONENT_INT8: return accessor_scale(source, LOAD(int8_t, entry + i));
    case COMPONENT_INT16: return accessor_scale(source, LOAD(int16_t, entry + 2 * i));
    default: return accessor_scale(source, (float)unsigned_at(entry, source->type, i));
    }
}

const uint8_t *accessor_entry(const accessor *source, size_t index) {
    static const uint8_t zeros[16 * sizeof(float)];
    for (size_t low = 0, high = source->sparse.count; low < high;) {
        size_t middle = (low + high) / 2;
        size_t found = unsigned_at(source->sparse.indices, source->sparse.index_type, middle);
        if (found == index) return source->sparse.values + middle * accessor_entry_size(source);
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return source->data ? source->data + index * source->stride : zeros;
}

static bool is_plain_array(const accessor *source, component_type type, size_t width) {
    return source->data && (uintptr_t)source->data % 4 == 0 && source->sparse.count == 0 &&
           source->type == type && source->width == width && source->stride == 4 * width;
}

const float *accessor_floats(const accessor *source, selection chosen, size_t width,
                             arena *memory) {
    if (!chosen.entries && is_plain_array(source, COMPONENT_FLOAT, width))
        return (const void *)source->data;
    float *values = arena_take(memory, chosen.count, width * sizeof *values);
    for (size_t i = 0; values && i < chosen.count; i++) {
        const uint8_t *entry = accessor_entry(source, selected_entry(chosen, i));
        for (size_t c = 0; c < width; c++)
            values[i * width + c] = c < source->width ? float_at(source, entry, c) : 1;
    }
    return values;
}

const uint32_t *accessor_indices(const accessor *source, arena *memory) {
    if (is_plain_array(source, COMPONENT_UINT32, 1)) return (const void *)source->data;
    uint32_t *values = arena_take(memory, source->count, sizeof *values);
    for (size_t i = 0; values && i < source->count; i++)
        values[i] = unsigned_at(accessor_entry(source, i), source->type, 0);
    return values;
}

const float *gltf_finite_floats(element where, const char *what, const accessor *source,
                                size_t count) {
    const float *values =
        accessor_floats(source, (selection){count}, source->width, &where.file->memory);
    if (!values) gltf_fail_for_memory(where.file);
    for (size_t i = 0; values && i < count * source->width; i++) {
        if (isfinite(values[i])) continue;
        gltf_fail(where, DIO_ERROR_FORMAT, "entry %zu of %s is NaN or infinite", i / source->width,
                  what);
        return NULL;
    }
    return values;
}

static component_type read_component_type(element from) {
    gltf_require(from, "componentType");
    size_t type = gltf_integer(from, "componentType", COMPONENT_FLOAT);
    if (component_size(type)) return (component_type)type;
    gltf_fail(from, DIO_ERROR_FORMAT, "componentType cannot be %zu", type);
    return COMPONENT_FLOAT;
}

/* The first of `count` entries in the bufferView of `from`, if all lie within it. They are packed
 * unless `stride` is given, to take the view's own. */
static const uint8_t *locate(element from, size_t count, size_t size, size_t *stride) {
    size_t offset = gltf_integer(from, "byteOffset", 0);
    const gltf_view *view = gltf_view_of(from);
    if (!view) return NULL;
    size_t step = stride && view->stride ? view->stride : size;
    size_t end = count > 0 ? offset + (count - 1) * step + size : offset;
    if (stride) *stride = step;
    if (step < size)
        gltf_fail(from, DIO_ERROR_FORMAT, "entries have %zu bytes, but byteStride is %zu", size,
                  step);
    if (end > view->bytes.size)
        gltf_fail(
            from, DIO_ERROR_FORMAT,
            "%zu entries from byteOffset %zu end at byte %zu, but bufferView %zu has %zu bytes",
            count, offset, end, (size_t)gltf_integer(from, "bufferView", 0), view->bytes.size);
    return gltf_ok(from.file) ? view->bytes.data + offset : NULL;
}

static bool check_sparse_indices(element sparse, const accessor *source) {
    for (size_t i = 0, least = 0; i < source->sparse.count; i++) {
        size_t index = unsigned_at(source->sparse.indices, source->sparse.index_type, i);
        if (index >= source->count)
            return gltf_fail(sparse, DIO_ERROR_FORMAT,
                             "index %zu is %zu, but there are %zu entries", i, index,
                             source->count);
        if (index < least)
            return gltf_fail(sparse, DIO_ERROR_FORMAT,
                             "index %zu is %zu, but indices must increase", i, index);
        least = index + 1;
    }
    return true;
}

static void read_sparse(element sparse, accessor *out) {
    gltf_require(sparse, "count");
    size_t count = out->sparse.count = gltf_integer(sparse, "count", 0);
    element indices = gltf_object(sparse, "indices");
    component_type type = out->sparse.index_type = read_component_type(indices);
    if (!is_unsigned(type)) gltf_fail(indices, DIO_ERROR_FORMAT, "must be unsigned integers");
    gltf_filled_view_of(indices); /* they are checked now */
    out->sparse.indices = locate(indices, count, component_size(type), NULL);
    out->sparse.values =
        locate(gltf_object(sparse, "values"), count, accessor_entry_size(out), NULL);
    if (out->sparse.indices && out->sparse.values && gltf_charge(sparse, count * sizeof(uint32_t)))
        check_sparse_indices(sparse, out);
}

static void read_accessor(element item, void *part) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const size_t widths[] = {1, 2, 3, 4, 16};
    accessor *out = part;
    gltf_require(item, "count");
    gltf_require(item, "type");
    out->count = gltf_integer(item, "count", 0);
    out->width = widths[gltf_choice(item, "type", types)];
    out->type = read_component_type(item);
    out->normalized = gltf_flag(item, "normalized");
    if (gltf_has(item, "bufferView"))
        out->data = locate(item, out->count, accessor_entry_size(out), &out->stride);
    if (gltf_has(item, "sparse")) read_sparse(gltf_object(item, "sparse"), out);
}

const accessor *gltf_check_accessor(element item) {
    return gltf_once(item, sizeof(accessor), read_accessor);
}

const accessor *gltf_accessor(element from, const char *key, size_t least, size_t most) {
    element item = gltf_reference(from, key, GLTF_ACCESSORS);
    const accessor *found = gltf_check_accessor(item);
    if (!found || (found->width >= least && found->width <= most)) return found;
    gltf_fail(from, DIO_ERROR_FORMAT, "%s cannot be accessor %u, whose type is %s", key, item.index,
              gltf_string(item, "type", ""));
    return NULL;
}

const accessor *gltf_index_accessor(element from, const char *key) {
    const accessor *found = gltf_accessor(from, key, 1, 1);
    if (!found || is_unsigned(found->type)) return found;
    gltf_fail(from, DIO_ERROR_FORMAT, "%s must be unsigned integers", key);
    return NULL;
}
