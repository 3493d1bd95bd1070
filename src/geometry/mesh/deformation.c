#include "geometry/mesh/deformation.h"

#include "base/parallel.h"
#include "geometry/mesh/packing.h"
#include "geometry/mesh/weld.h"

#include <diorama/memory.h>

#include <stdlib.h>
#include <string.h>

enum { SET_SIZE = 4, VERTICES_PER_JOB = 1 << 14 };

typedef struct packer {
    const dio_mesh_desc *mesh;
    deformation *to;
} packer;

/* A joint that is named twice becomes one influence. */
static size_t gather_influences(const dio_mesh_desc *mesh, size_t vertex, influence *list) {
    size_t count = 0;
    for (size_t i = vertex * mesh->influences; i < (vertex + 1) * mesh->influences; i++) {
        uint32_t weight = (uint32_t)lrintf(mesh->weights[i] * WHOLE_WEIGHT), at = 0;
        if (weight == 0) continue;
        while (at < count && list[at].joint != mesh->joints[i]) at++;
        if (at == count) list[count++] = (influence){mesh->joints[i], 0};
        list[at].weight += weight;
    }
    return count;
}

static int heaviest_first(const void *a, const void *b) {
    const influence *first = a, *second = b;
    if (first->weight != second->weight) return first->weight > second->weight ? -1 : 1;
    return first->joint < second->joint ? -1 : 1;
}

static void pack_influences(const dio_mesh_desc *mesh, size_t vertex, gpu_influences *sets) {
    influence list[DIO_MAX_INFLUENCES] = {0};
    size_t count = gather_influences(mesh, vertex, list);
    qsort(list, count, sizeof *list, heaviest_first);
    /* The heaviest makes up for rounding, which may cost it its place. */
    list[0].weight = WHOLE_WEIGHT;
    for (size_t i = 1; i < count; i++) list[0].weight -= list[i].weight;
    if (list[0].weight <= list[1].weight) qsort(list, count, sizeof *list, heaviest_first);
    for (size_t i = 0; i < MAX(count, 1); i++) {
        sets[i / SET_SIZE].joints[i / 2 % 2] |= list[i].joint << i % 2 * 16;
        sets[i / SET_SIZE].weights[i / 2 % 2] |= list[i].weight << i % 2 * 16;
    }
}

size_t deformation_influences(const deformation *d, uint32_t vertex,
                              influence list[DIO_MAX_INFLUENCES]) {
    size_t i = 0;
    for (; i < (size_t)SET_SIZE * d->stride; i++) {
        const gpu_influences *set = &d->influences[(size_t)vertex * d->stride + i / SET_SIZE];
        list[i] = (influence){(uint16_t)(set->joints[i / 2 % 2] >> i % 2 * 16),
                              (uint16_t)(set->weights[i / 2 % 2] >> i % 2 * 16)};
        if (list[i].weight == 0) break;
    }
    return i;
}

/* Welding compares bits, so negative zero is made positive by adding zero. */
static vec3s offset_at(const dio_vec3 *offsets, size_t vertex) {
    return offsets ? glms_vec3_adds(vector_of(&offsets[vertex].x), 0.0f) : (vec3s){0};
}

static gpu_morph_offset pack_offset(const dio_morph_target *target, size_t vertex) {
    vec3s p = offset_at(target->positions, vertex), n = offset_at(target->normals, vertex);
    vec3s t = offset_at(target->tangents, vertex);
    return (gpu_morph_offset){
        {p.x, p.y, p.z}, {pack_halves(n.x, n.y), pack_halves(n.z, t.x), pack_halves(t.y, t.z)}};
}

static void pack_vertices(void *context, size_t begin, size_t end) {
    const packer *p = context;
    const deformation *d = p->to;
    for (size_t v = begin; v < end; v++) {
        if (d->stride) pack_influences(p->mesh, v, &d->influences[v * d->stride]);
        for (size_t t = 0; t < d->target_count; t++)
            d->offsets[v * d->target_count + t] = pack_offset(&p->mesh->targets[t], v);
    }
}

static void count_influences(deformation *d) {
    influence list[DIO_MAX_INFLUENCES];
    for (uint32_t v = 0; v < d->vertex_count; v++) {
        size_t count = deformation_influences(d, v, list);
        d->sets = MAX(d->sets, (uint32_t)DIVIDE_UP(count, SET_SIZE));
        for (size_t i = 0; i < count; i++) d->joint_count = MAX(d->joint_count, list[i].joint + 1);
    }
}

bool deformation_read(const dio_mesh_desc *mesh, deformation *read) {
    size_t count = mesh->vertex_count;
    *read =
        (deformation){count, mesh->target_count, .stride = DIVIDE_UP(mesh->influences, SET_SIZE)};
    if (!read->stride && !read->target_count) return true;
    if (read->stride) read->influences = dio_calloc(count, read->stride * sizeof *read->influences);
    if (read->target_count)
        read->offsets = dio_calloc(count, read->target_count * sizeof *read->offsets);
    if ((read->stride && !read->influences) || (read->target_count && !read->offsets)) return false;
    parallel_for(count, VERTICES_PER_JOB, pack_vertices, &(packer){mesh, read});
    count_influences(read);
    return true;
}

void deformation_release(deformation *read) {
    dio_free(read->influences);
    dio_free(read->offsets);
}

uint32_t *deformation_classify(const deformation *d, likeness wanted) {
    uint32_t *numbers = dio_malloc(d->vertex_count * sizeof *numbers);
    weld_stream *streams = dio_malloc((d->target_count + 1) * sizeof *streams);
    bool ok = numbers && streams;
    if (ok) {
        size_t size = wanted == SAME_POSITIONS ? sizeof(vec3) : sizeof *d->offsets;
        for (size_t t = 0; t < d->target_count; t++)
            streams[t] = (weld_stream){&d->offsets[t], size, d->target_count * sizeof *d->offsets};
        streams[d->target_count] = (weld_stream){d->influences, d->sets * sizeof *d->influences,
                                                 d->stride * sizeof *d->influences};
        ok = weld(streams, d->target_count + 1, d->vertex_count, numbers) > 0;
    }
    dio_free(streams);
    if (!ok) dio_free(numbers);
    return ok ? numbers : NULL;
}

static bool write_influences(const deformation *d, const uint32_t *origins, geometry *out) {
    out->influence_sets = d->sets;
    if (!ARRAY_EXTEND(&out->influences, out->vertices.count * d->sets)) return false;
    for (size_t v = 0; v < out->vertices.count; v++)
        memcpy(&out->influences.items[v * d->sets], &d->influences[(size_t)origins[v] * d->stride],
               d->sets * sizeof *d->influences);
    return true;
}

static bool write_joint_boxes(const deformation *d, const uint32_t *origins, geometry *out) {
    box *boxes = dio_malloc(d->joint_count * sizeof *boxes);
    if (!boxes) return false;
    for (size_t j = 0; j < d->joint_count; j++) boxes[j] = box_empty();
    influence list[DIO_MAX_INFLUENCES];
    for (const gpu_corner *c = out->corners.items; c < out->corners.items + out->corners.count; c++)
        for (size_t i = deformation_influences(d, origins[c->vertex], list); i-- > 0;)
            box_include(&boxes[list[i].joint], vector_of(c->position));

    bool ok = true;
    for (uint32_t j = 0; ok && j < d->joint_count; j++) {
        if (boxes[j].low.x > boxes[j].high.x) continue;
        vec3s c = box_center(boxes[j]), e = box_extent(boxes[j]);
        ok = ARRAY_PUSH(&out->joint_boxes,
                        ((gpu_joint_box){{c.x, c.y, c.z}, j, {e.x, e.y, e.z}, 0}));
    }
    dio_free(boxes);
    return ok;
}

static bool write_offsets(const deformation *d, const uint32_t *origins, geometry *out) {
    size_t count = out->vertices.count;
    if (!ARRAY_EXTEND(&out->morph_offsets, count * d->target_count) ||
        !ARRAY_EXTEND(&out->morph_reaches, d->target_count))
        return false;
    for (size_t v = 0; v < count; v++)
        for (size_t t = 0; t < d->target_count; t++) {
            gpu_morph_offset offset = d->offsets[origins[v] * d->target_count + t];
            float *reach = &out->morph_reaches.items[t];
            out->morph_offsets.items[t * count + v] = offset;
            *reach = glm_clamp(safe_length(vector_of(offset.position)), *reach, FLT_MAX);
        }
    return true;
}

bool deformation_pack(const deformation *d, const uint32_t *origins, geometry *out) {
    if (d->sets && !(write_influences(d, origins, out) && write_joint_boxes(d, origins, out)))
        return false;
    return d->target_count == 0 || write_offsets(d, origins, out);
}
