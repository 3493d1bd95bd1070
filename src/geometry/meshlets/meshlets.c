#include "geometry/meshlets/meshlets.h"

#include "base/parallel.h"
#include "geometry/terrain/terrain.h"

#include <diorama/memory.h>

enum { MESHLETS_PER_JOB = 512, SLOT_BITS = 9, SLOT_COUNT = 1 << SLOT_BITS };

typedef struct level_writer {
    geometry *out;
    const gpu_corner *corners;
    gpu_meshlet *meshlets;
    const uint32_t **indices; /* for each meshlet */
} level_writer;

/* Numbers a meshlet's distinct indices in order of appearance. */
typedef struct corner_numbers {
    uint8_t slots[SLOT_COUNT]; /* one more than a number; zero if free */
    uint32_t count;
} corner_numbers;

static uint32_t number_corner(corner_numbers *numbers, uint32_t *index_of_number, uint32_t index) {
    uint32_t slot = index * 0x9E3779B1u >> (32 - SLOT_BITS);
    while (numbers->slots[slot] && index_of_number[numbers->slots[slot] - 1] != index)
        slot = (slot + 1) % SLOT_COUNT;
    if (!numbers->slots[slot]) {
        index_of_number[numbers->count++] = index;
        numbers->slots[slot] = (uint8_t)numbers->count;
    }
    return numbers->slots[slot] - 1u;
}

/* Leaves each meshlet's count of corners in its first_corner. */
static void write_triangles(void *context, size_t begin, size_t end) {
    const level_writer *writer = context;
    uint32_t index_of_number[3 * MESHLET_TRIANGLES] = {0};
    for (size_t m = begin; m < end; m++) {
        gpu_meshlet *meshlet = &writer->meshlets[m];
        corner_numbers numbers = {0};
        for (size_t t = 0; t < meshlet->triangle_count; t++) {
            uint32_t triangle = 0;
            for (size_t k = 0; k < 3; k++)
                triangle |= number_corner(&numbers, index_of_number, writer->indices[m][3 * t + k])
                            << 8 * k;
            writer->out->triangles.items[meshlet->first_triangle + t] = triangle;
        }
        meshlet->first_corner = numbers.count;
    }
}

static void write_corners(void *context, size_t begin, size_t end) {
    const level_writer *writer = context;
    for (size_t m = begin; m < end; m++) {
        gpu_meshlet *meshlet = &writer->meshlets[m];
        const uint32_t *triangles = &writer->out->triangles.items[meshlet->first_triangle];
        gpu_corner *corners = &writer->out->corners.items[meshlet->first_corner];
        box bounds = box_empty();
        for (size_t t = 0; t < meshlet->triangle_count; t++)
            for (size_t k = 0; k < 3; k++) {
                const gpu_corner *corner = &writer->corners[writer->indices[m][3 * t + k]];
                corners[triangle_corner(triangles[t], k)] = *corner;
                box_include(&bounds, vector_of(corner->position));
            }
        meshlet_set_box(meshlet, bounds);
    }
}

static bool place_triangles(const level_writer *writer, const triangle_batch *batches,
                            size_t batch_count) {
    geometry *out = writer->out;
    size_t m = 0, next = out->triangles.count;
    for (const triangle_batch *batch = batches; batch < batches + batch_count; batch++)
        for (size_t t = 0; t < batch->triangle_count; t += MESHLET_TRIANGLES, m++) {
            writer->indices[m] = &batch->indices[3 * t];
            writer->meshlets[m] = (gpu_meshlet){
                .first_triangle = (uint32_t)next,
                .triangle_count = (uint32_t)MIN(batch->triangle_count - t, MESHLET_TRIANGLES),
                .made_by = batch->made_by,
                .replaced_by = NO_LOD_GROUP};
            next += writer->meshlets[m].triangle_count;
        }
    if (!ARRAY_RESERVE(&out->triangles, next)) return false;
    out->triangles.count = next;
    return true;
}

static bool place_corners(const level_writer *writer, size_t meshlet_count) {
    geometry *out = writer->out;
    size_t next = out->corners.count;
    for (size_t m = 0; m < meshlet_count; m++) {
        size_t corner_count = writer->meshlets[m].first_corner;
        writer->meshlets[m].first_corner = (uint32_t)next;
        next += corner_count;
    }
    if (!ARRAY_RESERVE(&out->corners, next)) return false;
    out->corners.count = next;
    return true;
}

bool meshlets_add_level(geometry *out, const gpu_corner *corners, const triangle_batch *batches,
                        size_t batch_count, float error) {
    size_t first = out->meshlets.count, count = 0;
    for (size_t b = 0; b < batch_count; b++)
        count += DIVIDE_UP(batches[b].triangle_count, MESHLET_TRIANGLES);
    if (count == 0) return true;
    gpu_level level = {error, (uint32_t)first, (uint32_t)count};
    if (!ARRAY_PUSH(&out->levels, level) || !ARRAY_RESERVE(&out->meshlets, first + count))
        return false;
    out->meshlets.count += count;

    level_writer writer = {out, corners, &out->meshlets.items[first],
                           dio_malloc(count * sizeof *writer.indices)};
    bool ok = writer.indices && place_triangles(&writer, batches, batch_count);
    if (ok) parallel_for(count, MESHLETS_PER_JOB, write_triangles, &writer);
    ok = ok && place_corners(&writer, count);
    if (ok) parallel_for(count, MESHLETS_PER_JOB, write_corners, &writer);
    dio_free((void *)writer.indices);
    return ok;
}

box meshlet_box(const gpu_meshlet *meshlet) {
    vec3s center = vector_of(meshlet->center), extent = vector_of(meshlet->extent);
    return (box){keep_finite(glms_vec3_sub(center, extent)),
                 keep_finite(glms_vec3_add(center, extent))};
}

void meshlet_set_box(gpu_meshlet *meshlet, box bounds) {
    glm_vec3_copy(box_center(bounds).raw, meshlet->center);
    glm_vec3_copy(box_extent(bounds).raw, meshlet->extent);
}

static box box_of_all(const geometry *built) {
    box bounds = box_empty();
    for (size_t m = 0; m < built->meshlets.count; m++)
        box_merge(&bounds, meshlet_box(&built->meshlets.items[m]));
    return bounds;
}

void meshlets_find_own_box(geometry *built) {
    box own = box_of_all(built);
    glm_vec3_copy(box_center(own).raw, built->own_center);
    built->own_size = 2 * glms_vec3_max(box_extent(own));
}

void meshlets_find_bounds(geometry *built) {
    box bounds = box_of_all(built);
    glm_vec3_copy(box_center(bounds).raw, built->center);
    glm_vec3_copy(box_extent(bounds).raw, built->extent);
}

/* Corners are numbered in order of appearance, so there are one more than the highest. */
size_t meshlet_corner_count(const geometry *from, const gpu_meshlet *meshlet) {
    const uint32_t *triangles = &from->triangles.items[meshlet->first_triangle];
    uint32_t highest = 0;
    for (size_t t = 0; t < meshlet->triangle_count; t++)
        for (size_t k = 0; k < 3; k++) highest = MAX(highest, triangle_corner(triangles[t], k));
    return highest + 1;
}

void meshlet_triangle(const geometry *from, const gpu_meshlet *meshlet, size_t t,
                      dio_point corners[3]) {
    uint32_t triangle = from->triangles.items[meshlet->first_triangle + t];
    for (size_t k = 0; k < 3; k++) {
        uint32_t corner = triangle_corner(triangle, k);
        vec3s at = from->heights.count > 0
                       ? terrain_corner(from, meshlet, corner)
                       : vector_of(from->corners.items[meshlet->first_corner + corner].position);
        corners[k] = (dio_point){at.x, at.y, at.z};
    }
}
