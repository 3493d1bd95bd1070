#include "assets/obj/weld.h"

#include "assets/scan/polygon.h"
#include "base/vector.h"

#include <diorama/memory.h>

/* Past this many vertices at one position, a match may be missed, which only costs a vertex. */
enum { MAX_TRIES = 16 };

typedef struct vertex {
    obj_corner corner;
    uint32_t previous; /* 1 + the number of the one before it with the same position, or zero */
} vertex;

struct welder {
    gltf *file;
    const obj_content *content;
    ARRAY(vertex) vertices; /* of the mesh being made */
    uint32_t *latest;       /* for each position, as a vertex's `previous` */
    polygon polygon;
};

welder *welder_create(gltf *file, const obj_content *content) {
    welder *w = gltf_take(file, 1, sizeof *w);
    if (!w) return NULL;
    w->file = file;
    w->content = content;
    w->latest = dio_calloc(content->positions.count + 1, sizeof *w->latest);
    return w->latest || gltf_fail_for_memory(file) ? w : NULL;
}

void welder_destroy(welder *w) {
    if (!w) return;
    dio_free(w->vertices.items);
    dio_free(w->latest);
}

/* There must be room for one more vertex. */
static uint32_t vertex_for(welder *w, obj_corner corner) {
    uint32_t *latest = &w->latest[corner.position], found = *latest;
    for (int tries = 0; found > 0 && tries < MAX_TRIES; tries++) {
        const vertex *known = &w->vertices.items[found - 1];
        if (known->corner.uv == corner.uv && known->corner.normal == corner.normal)
            return found - 1;
        found = known->previous;
    }
    w->vertices.items[w->vertices.count++] = (vertex){corner, *latest};
    *latest = (uint32_t)w->vertices.count;
    return *latest - 1;
}

/* Writes a vertex's number for each corner. Each point has a vertex of its own. */
static void weld_run(welder *w, const obj_run *run, uint32_t *out) {
    const obj_corner *corners = w->content->corners.items + run->first_corner;
    for (size_t i = 0; i < run->corner_count; i++)
        if (out)
            out[i] = vertex_for(w, corners[i]);
        else
            w->vertices.items[w->vertices.count++] = (vertex){corners[i]};
}

static void *take_if(welder *w, bool wanted, size_t item_size) {
    return wanted ? gltf_take(w->file, w->vertices.count, item_size) : NULL;
}

/* Lines and points are lit only if all of them have normals. */
static bool fill_vertices(welder *w, dio_point origin, bool with_colors, bare_mesh *out) {
    const obj_content *from = w->content;
    bool any_uv = false, all_normals = true;
    out->vertex_count = w->vertices.count;
    for (size_t i = 0; i < out->vertex_count; i++) {
        obj_corner corner = w->vertices.items[i].corner;
        any_uv |= corner.uv > 0;
        all_normals &= corner.normal > 0;
        w->latest[corner.position] = 0;
    }
    out->positions = take_if(w, true, sizeof *out->positions);
    out->uvs = take_if(w, any_uv, sizeof *out->uvs);
    out->normals = take_if(w, all_normals, sizeof *out->normals);
    out->colors = take_if(w, with_colors && from->colors.count > 0, sizeof *out->colors);
    if (!gltf_ok(w->file)) return false;
    for (size_t i = 0; i < out->vertex_count; i++) {
        obj_corner corner = w->vertices.items[i].corner;
        out->positions[i] = narrow(minus(from->positions.items[corner.position - 1], origin));
        if (out->uvs) out->uvs[i] = corner.uv ? from->uvs.items[corner.uv - 1] : bare_mesh_uv(0, 0);
        if (out->normals) out->normals[i] = from->normals.items[corner.normal - 1];
        if (out->colors) out->colors[i] = from->colors.items[corner.position - 1];
    }
    return true;
}

/* `corners` may lie in the mesh's own indices, at or after the place of its triangles. */
static void triangulate_run(welder *w, const obj_run *run, const uint32_t *corners,
                            bare_mesh *mesh) {
    polygon *p = &w->polygon;
    p->positions = mesh->positions;
    for (size_t s = run->first_shape; s < run->first_shape + run->shape_count; s++) {
        p->count = w->content->shapes.items[s].corner_count;
        memcpy(p->corners, corners, p->count * sizeof *corners);
        corners += p->count;
        for (size_t i = 0, count = polygon_triangulate(p); i < count; i++)
            mesh->indices[mesh->index_count++] = p->corners[p->order[i]];
    }
}

/* The polygons' corners are first put at the end of the indices. No polygon has more corners than
 * its triangles do, so the triangles never catch up with them. */
bool welder_make_mesh(welder *w, const obj_run *runs, size_t run_count, dio_point origin,
                      bool with_colors, bare_mesh *out) {
    size_t corners = 0, shapes = 0;
    for (const obj_run *run = runs; run < runs + run_count; run++) {
        corners += run->corner_count;
        shapes += run->shape_count;
    }
    *out = (bare_mesh){runs->mode};
    size_t indices = out->mode == MODE_TRIANGLES ? 3 * (corners - 2 * shapes) : corners;
    if (out->mode != MODE_POINTS) out->indices = gltf_take(w->file, indices, sizeof *out->indices);
    w->vertices.count = 0;
    if (!gltf_ok(w->file) || !ARRAY_RESERVE(&w->vertices, corners))
        return gltf_fail_for_memory(w->file);

    for (size_t r = 0, at = indices - corners; r < run_count; at += runs[r++].corner_count)
        weld_run(w, &runs[r], out->indices ? out->indices + at : NULL);
    if (!fill_vertices(w, origin, with_colors, out)) return false;
    if (out->mode == MODE_LINES) out->index_count = indices;
    if (out->mode != MODE_TRIANGLES || !out->indices) return true;
    for (size_t r = 0, at = indices - corners; r < run_count; at += runs[r++].corner_count)
        triangulate_run(w, &runs[r], out->indices + at, out);
    return true;
}
