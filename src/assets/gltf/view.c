#include "assets/gltf/view.h"

#include "assets/gltf/container.h"
#include "assets/gltf/extensions.h"
#include "assets/gltf/jobs.h"
#include "assets/gltf/meshopt.h"
#include "base/error.h"

#include <meshoptimizer.h>

enum { MAX_STRIDE = 252, MAX_PACKED_STRIDE = 256 };
enum { PACKED_ATTRIBUTES, PACKED_TRIANGLES, PACKED_INDICES };
enum { FILTER_NONE, FILTER_OCTAHEDRAL, FILTER_QUATERNION, FILTER_EXPONENTIAL, FILTER_COLOR };

static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const filters[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                      "EXPONENTIAL", "COLOR",      NULL};

typedef struct packed_view {
    byte_span source;
    size_t count, stride, mode, filter;
    uint8_t *target;
    bool unpacked;
} packed_view;

static int decode(const packed_view *p) {
    const uint8_t *data = p->source.data;
    if (p->mode == PACKED_ATTRIBUTES && span_starts_with(p->source, MESHOPT_ATTRIBUTES_1))
        return decode_meshopt_attributes(p->source, p->count, p->stride, p->target) ? 0 : -1;
    if (p->mode == PACKED_ATTRIBUTES)
        return meshopt_decodeVertexBuffer(p->target, p->count, p->stride, data, p->source.size);
    if (p->mode == PACKED_TRIANGLES)
        return meshopt_decodeIndexBuffer(p->target, p->count, p->stride, data, p->source.size);
    return meshopt_decodeIndexSequence(p->target, p->count, p->stride, data, p->source.size);
}

static bool unpack(void *part, dio_error *error) {
    packed_view *p = part;
    if (p->unpacked) return true;
    if (decode(p) != 0)
        return error_set(error, DIO_ERROR_FORMAT, "the compressed data is truncated or damaged");
    if (p->filter == FILTER_OCTAHEDRAL) meshopt_decodeFilterOct(p->target, p->count, p->stride);
    if (p->filter == FILTER_QUATERNION) meshopt_decodeFilterQuat(p->target, p->count, p->stride);
    if (p->filter == FILTER_EXPONENTIAL) meshopt_decodeFilterExp(p->target, p->count, p->stride);
    if (p->filter == FILTER_COLOR) decode_meshopt_colors(p->target, p->count, p->stride);
    p->unpacked = true;
    return true;
}

static bool has_valid_stride(const packed_view *p) {
    if (p->mode != PACKED_ATTRIBUTES)
        return p->filter == FILTER_NONE && (p->stride == 2 || p->stride == 4);
    if (p->filter == FILTER_OCTAHEDRAL || p->filter == FILTER_COLOR)
        return p->stride == 4 || p->stride == 8;
    if (p->filter == FILTER_QUATERNION) return p->stride == 8;
    return p->stride > 0 && p->stride <= MAX_PACKED_STRIDE && p->stride % 4 == 0;
}

/* The decoders assert all of this. */
static bool check_packing(element extension, const packed_view *p) {
    if (!has_valid_stride(p))
        return gltf_fail(extension, DIO_ERROR_FORMAT,
                         "byteStride cannot be %zu with mode %s and filter %s", p->stride,
                         modes[p->mode], filters[p->filter]);
    if (p->mode == PACKED_TRIANGLES && p->count % 3 != 0)
        return gltf_fail(extension, DIO_ERROR_FORMAT, "%zu indices are not whole triangles",
                         p->count);
    return gltf_ok(extension.file);
}

static void queue_unpacking(element extension, gltf_view *view) {
    static const gltf_job_type job = {.prepare = unpack, .early = true};
    packed_view *p = view->packed = gltf_take(extension.file, 1, sizeof *p);
    if (!p || !gltf_require(extension, "count") || !gltf_require(extension, "mode")) return;
    *p = (packed_view){.count = gltf_integer(extension, "count", 0),
                       .stride = gltf_integer(extension, "byteStride", 0),
                       .mode = gltf_choice(extension, "mode", modes),
                       .filter = gltf_choice(extension, "filter", filters)};
    if (!check_packing(extension, p) || !gltf_buffer_range(extension, &p->source) ||
        !gltf_charge(extension, p->count * p->stride))
        return;
    p->target = gltf_take(extension.file, p->count, p->stride);
    view->bytes = (byte_span){p->target, p->count * p->stride};
    gltf_queue((gltf_job){&job, p, extension, view->bytes.size});
}

static void read_view(element item, void *part) {
    gltf_view *view = part;
    view->stride = gltf_integer(item, "byteStride", 0);
    if (view->stride > MAX_STRIDE)
        gltf_fail(item, DIO_ERROR_FORMAT, "byteStride is %zu, but may be at most %d", view->stride,
                  MAX_STRIDE);
    element packing = gltf_extension(item, MESHOPT_EXTENSION);
    if (!packing.value) packing = gltf_extension(item, OLDER_MESHOPT_EXTENSION);
    if (packing.value)
        queue_unpacking(packing, view);
    else
        gltf_buffer_range(item, &view->bytes);
}

const gltf_view *gltf_view_of(element from) {
    gltf_require(from, "bufferView");
    return gltf_once(gltf_reference(from, "bufferView", GLTF_BUFFER_VIEWS), sizeof(gltf_view),
                     read_view);
}

static const gltf_view *fill(element blamed, const gltf_view *view) {
    dio_error error;
    if (!view || !view->packed || unpack(view->packed, &error)) return view;
    gltf_fail_with(blamed, &error);
    return NULL;
}

const gltf_view *gltf_filled_view_of(element from) {
    return fill(from, gltf_view_of(from));
}

const gltf_view *gltf_filled_view(element item) {
    return fill(item, gltf_once(item, sizeof(gltf_view), read_view));
}
