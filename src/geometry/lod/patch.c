#include "geometry/lod/patch.h"

#include "geometry/lod/poses.h"
#include "geometry/mesh/packing.h"
#include "geometry/mesh/weld.h"
#include "geometry/meshlets/meshlets.h"

#include <diorama/memory.h>

#include <string.h>

/* A share of the whole surface's. It keeps a speck that a pose moves far within a float's range. */
#define LEAST_POSED_SCALE 0x1p-20f

static bool allocate_for(patch *p, const geometry *from, const gpu_meshlet *meshlets,
                         size_t count) {
    for (size_t m = 0; m < count; m++) {
        p->triangles.count += meshlets[m].triangle_count;
        p->vertex_count += meshlet_corner_count(from, &meshlets[m]);
    }
    if (p->triangles.count == 0) return false;
    p->triangles.indices = dio_calloc(p->triangles.count, sizeof(uint32_t[3]));
    p->corners = dio_calloc(p->vertex_count, sizeof *p->corners);
    p->positions = dio_calloc(p->vertex_count, sizeof *p->positions);
    p->vertices = dio_calloc(p->vertex_count, sizeof *p->vertices);
    return p->triangles.indices && p->corners && p->positions && p->vertices;
}

static void copy_meshlets(patch *p, const geometry *from, const gpu_meshlet *meshlets,
                          size_t count) {
    uint32_t *index = p->triangles.indices;
    size_t first = 0;
    for (const gpu_meshlet *m = meshlets; m < meshlets + count; m++) {
        for (size_t t = 0; t < m->triangle_count; t++)
            for (size_t k = 0; k < 3; k++)
                *index++ = (uint32_t)first +
                           triangle_corner(from->triangles.items[m->first_triangle + t], k);
        size_t corner_count = meshlet_corner_count(from, m);
        memcpy(&p->corners[first], &from->corners.items[m->first_corner],
               corner_count * sizeof(gpu_corner));
        first += corner_count;
    }
}

static bool merge_shared_corners(patch *p, uint32_t *numbers) {
    weld_stream key = {&p->corners->vertex, sizeof(uint32_t), sizeof(gpu_corner)};
    size_t distinct = weld(&key, 1, p->vertex_count, numbers);
    if (distinct == 0) return false;
    for (size_t c = 0; c < p->vertex_count; c++) p->corners[numbers[c]] = p->corners[c];
    for (size_t i = 0; i < 3 * p->triangles.count; i++)
        p->triangles.indices[i] = numbers[p->triangles.indices[i]];
    p->vertex_count = distinct;
    return true;
}

static bool link_twins(patch *p, uint32_t *numbers) {
    for (size_t v = 0; v < p->vertex_count; v++)
        p->vertices[v].place = surface_motion(p->surface, p->corners[v].vertex);
    weld_stream keys[] = {{p->corners, sizeof(vec3), sizeof(gpu_corner)},
                          {&p->vertices->place, sizeof(uint32_t), sizeof(patch_vertex)}};
    p->place_count = weld(keys, COUNT_OF(keys), p->vertex_count, numbers);
    /* Entries that have been read are reused, to hold the first vertex of each number. */
    for (uint32_t v = 0, seen = 0; p->place_count && v < p->vertex_count; v++) {
        uint32_t number = numbers[v];
        if (number == seen) numbers[seen++] = p->vertices[v].next_twin = v;
        patch_vertex *first = &p->vertices[numbers[number]];
        p->vertices[v].place = numbers[number];
        p->vertices[v].next_twin = first->next_twin;
        first->next_twin = v;
    }
    return p->place_count > 0;
}

static void normalize_positions(patch *p) {
    box bounds = box_empty();
    for (size_t v = 0; v < p->vertex_count; v++)
        box_include(&bounds, vector_of(p->corners[v].position));
    p->space = unit_space_around(bounds, MAX(LEAST_POSED_SCALE * p->surface->space.scale, FLT_MIN));
    p->extent = glms_vec3_divs(box_extent(bounds), p->space.scale);
    for (size_t v = 0; v < p->vertex_count; v++)
        p->positions[v] = to_unit_space(p->space, p->corners[v].position);
}

static void unpack_vertex(const geometry *from, uint32_t index, patch_vertex *to) {
    const gpu_vertex *vertex = &from->vertices.items[index];
    gpu_vertex_extra extra = from->extras.count ? from->extras.items[index] : (gpu_vertex_extra){0};
    vec2s red_green = unpack_halves(extra.color[0]), blue_alpha = unpack_halves(extra.color[1]);
    to->uvs = (vec4s){{vertex->uv[0], vertex->uv[1], extra.uv[0], extra.uv[1]}};
    to->color = (vec4s){{red_green.x, red_green.y, blue_alpha.x, blue_alpha.y}};
    to->normal = unpack_direction(vertex->normal);
}

static bool find_uv_densities(patch *p) {
    float *lengths = dio_calloc(MAX(p->vertex_count, 1), sizeof *lengths);
    if (!lengths) return false;
    const uint32_t *indices = p->triangles.indices;
    for (const uint32_t *t = indices; t < indices + 3 * p->triangles.count; t += 3) {
        float length = 0, change = 0;
        for (int k = 0; k < 3; k++) {
            uint32_t a = t[k], b = t[(k + 1) % 3];
            length += glms_vec3_distance(p->positions[a], p->positions[b]);
            change += glms_vec4_distance(p->vertices[a].uvs, p->vertices[b].uvs);
        }
        for (int k = 0; k < 3; k++) {
            lengths[t[k]] += length;
            p->vertices[t[k]].uv_density += change;
        }
    }
    for (size_t v = 0; v < p->vertex_count; v++)
        p->vertices[v].uv_density /= MAX(lengths[v], FLT_EPSILON);
    dio_free(lengths);
    return true;
}

static bool pose_vertices(patch *p) {
    if (p->pose_count == 0) return true;
    p->posed = dio_calloc(p->vertex_count, p->pose_count * sizeof *p->posed);
    for (size_t v = 0; p->posed && v < p->vertex_count; v++)
        poses_place(p, v, p->positions[v], &p->posed[v * p->pose_count]);
    return p->posed != NULL;
}

bool patch_load(const geometry *from, const surface *read, const gpu_meshlet *meshlets,
                size_t count, patch *loaded) {
    *loaded = (patch){.surface = read, .pose_count = poses_count(read)};
    if (!allocate_for(loaded, from, meshlets, count)) return false;
    copy_meshlets(loaded, from, meshlets, count);

    uint32_t *numbers = dio_malloc(loaded->vertex_count * sizeof *numbers);
    bool ok = numbers && merge_shared_corners(loaded, numbers) && link_twins(loaded, numbers);
    dio_free(numbers);
    if (!ok) return false;

    normalize_positions(loaded);
    for (size_t v = 0; v < loaded->vertex_count; v++)
        unpack_vertex(from, loaded->corners[v].vertex, &loaded->vertices[v]);
    return find_uv_densities(loaded) && pose_vertices(loaded);
}

void patch_free(patch *loaded) {
    dio_free(loaded->triangles.indices);
    dio_free(loaded->positions);
    dio_free(loaded->vertices);
    dio_free(loaded->corners);
    dio_free(loaded->posed);
}
