#include "geometry/mesh/surface.h"

#include "base/parallel.h"
#include "geometry/lod/bends.h"
#include "geometry/mesh/packing.h"
#include "geometry/mesh/weld.h"

#include <diorama/memory.h>

#include <string.h>

enum { ITEMS_PER_JOB = 1 << 15 };

#define DROPPED UINT32_MAX

typedef struct reader {
    const dio_mesh_desc *mesh;
    geometry *out;
    surface *read;
    uint32_t *welded; /* each input vertex's new index; null if nothing is welded */
} reader;

/* Adding zero makes negative zero positive, as in positions. */
static void copy_uv(const dio_vec2 *uvs, size_t index, vec2 to) {
    to[0] = uvs ? uvs[index].x + 0.0f : 0;
    to[1] = uvs ? uvs[index].y + 0.0f : 0;
}

static gpu_vertex pack_vertex(const dio_mesh_desc *mesh, size_t index) {
    gpu_vertex vertex = {0};
    if (mesh->normals) {
        dio_vec3 n = mesh->normals[index];
        vertex.normal = pack_direction(n.x, n.y, n.z);
    }
    if (mesh->tangents) {
        dio_vec4 t = mesh->tangents[index];
        vertex.tangent = (pack_direction(t.x, t.y, t.z) & ~1u) | (t.w < 0);
    }
    copy_uv(mesh->uvs[0], index, vertex.uv);
    return vertex;
}

static gpu_vertex_extra pack_extra(const dio_mesh_desc *mesh, size_t index) {
    dio_rgba c = mesh->colors ? mesh->colors[index] : (dio_rgba){1, 1, 1, 1};
    gpu_vertex_extra extra = {.color = {pack_halves(c.r, c.g), pack_halves(c.b, c.a)}};
    copy_uv(mesh->uvs[1], index, extra.uv);
    /* As a coordinate, a scalar makes a LOD's error count how far its contours move. */
    if (mesh->scalars) extra.uv[0] = mesh->scalars[index] + 0.0f;
    return extra;
}

void surface_pack_vertices(const dio_mesh_desc *mesh, size_t begin, size_t end, geometry *out) {
    for (size_t v = begin; v < end; v++) {
        out->vertices.items[v] = pack_vertex(mesh, v);
        if (out->extras.count) out->extras.items[v] = pack_extra(mesh, v);
    }
}

static void pack_vertices(void *context, size_t begin, size_t end) {
    const reader *r = context;
    surface_pack_vertices(r->mesh, begin, end, r->out);
    for (uint32_t v = (uint32_t)begin; v < end; v++) {
        r->read->corners[v] = mesh_corner_of(r->mesh, v);
        r->read->origins.items[v] = v;
    }
}

static bool read_vertices(reader *r) {
    size_t count = r->mesh->vertex_count;
    size_t extra_count = mesh_has_extras(r->mesh) ? count : 0;
    r->read->corners = dio_malloc(count * sizeof(gpu_corner));
    if (!r->read->corners || !ARRAY_RESERVE(&r->out->vertices, count) ||
        !ARRAY_RESERVE(&r->out->extras, extra_count) || !ARRAY_RESERVE(&r->read->origins, count) ||
        !deformation_read(r->mesh, &r->read->deformation))
        return false;
    r->out->vertices.count = r->read->origins.count = count;
    r->out->extras.count = extra_count;
    parallel_for(count, ITEMS_PER_JOB, pack_vertices, r);
    return true;
}

static void keep_first_of_each(const reader *r) {
    geometry *out = r->out;
    uint32_t kept = 0;
    for (size_t v = 0; v < out->vertices.count; v++) {
        if (r->welded[v] != kept) continue;
        r->read->corners[kept] = r->read->corners[v];
        r->read->corners[kept].vertex = kept;
        r->read->origins.items[kept] = (uint32_t)v;
        out->vertices.items[kept] = out->vertices.items[v];
        if (out->extras.count) out->extras.items[kept] = out->extras.items[v];
        kept++;
    }
    out->vertices.count = r->read->origins.count = kept;
    if (out->extras.count) out->extras.count = kept;
}

static bool weld_alike(reader *r, const uint32_t *classes) {
    const geometry *out = r->out;
    weld_stream streams[] = {
        {r->read->corners, sizeof(vec3), sizeof(gpu_corner)},
        {out->vertices.items, sizeof(gpu_vertex), sizeof(gpu_vertex)},
        {out->extras.items, out->extras.count ? sizeof(gpu_vertex_extra) : 0,
         sizeof(gpu_vertex_extra)},
        {classes, classes ? sizeof *classes : 0, sizeof *classes},
    };
    r->welded = dio_malloc(out->vertices.count * sizeof *r->welded);
    if (!r->welded) return false;
    size_t distinct = weld(streams, COUNT_OF(streams), out->vertices.count, r->welded);
    if (distinct > 0 && distinct < out->vertices.count) keep_first_of_each(r);
    return distinct > 0;
}

static bool weld_vertices(reader *r) {
    const deformation *d = &r->read->deformation;
    if (!deformation_exists(d)) return weld_alike(r, NULL);
    r->read->motions = deformation_classify(d, SAME_POSITIONS);
    uint32_t *classes = deformation_classify(d, SAME_DIRECTIONS_TOO);
    bool ok = r->read->motions && classes && weld_alike(r, classes);
    dio_free(classes);
    return ok;
}

static bool stay_together(const surface *read, uint32_t a, uint32_t b) {
    return glms_vec3_eqv(vector_of(read->corners[a].position),
                         vector_of(read->corners[b].position)) &&
           surface_motion(read, a) == surface_motion(read, b);
}

/* Three corners in a row are not degenerate: such a triangle may be all that closes a crack. */
static bool is_degenerate(const surface *read, const uint32_t triangle[3]) {
    for (int k = 0; k < 3; k++)
        if (stay_together(read, triangle[k], triangle[(k + 1) % 3])) return true;
    return false;
}

static void read_primitives(void *context, size_t begin, size_t end) {
    const reader *r = context;
    for (size_t t = begin; t < end; t++) {
        uint32_t *triangle = &r->read->indices[3 * t];
        for (size_t k = 0; k < 3; k++) {
            uint32_t index = mesh_vertex_at(r->mesh, t, k);
            triangle[k] = r->welded ? r->welded[index] : index;
        }
        r->out->source_triangles.items[t] = (uint32_t)t;
        if (r->welded && is_degenerate(r->read, triangle)) triangle[0] = DROPPED;
    }
}

static void remove_dropped(surface *read, geometry *out) {
    size_t kept = 0;
    for (size_t t = 0; t < read->triangle_count; t++) {
        if (read->indices[3 * t] == DROPPED) continue;
        if (kept < t) memcpy(&read->indices[3 * kept], &read->indices[3 * t], sizeof(uint32_t[3]));
        out->source_triangles.items[kept++] = (uint32_t)t;
    }
    out->source_triangles.count = read->triangle_count = kept;
}

bool surface_read(const dio_mesh_desc *mesh, geometry *out, surface *read) {
    *read = (surface){.triangle_count = mesh_primitive_count(mesh),
                      .has_normals = mesh->normals != NULL,
                      .has_attributes = mesh->normals || mesh->uvs[0] || mesh_has_extras(mesh)};
    if (read->triangle_count == 0) return true;

    reader r = {.mesh = mesh, .out = out, .read = read};
    read->indices = dio_malloc(read->triangle_count * sizeof(uint32_t[3]));
    out->source_triangles.count = read->triangle_count;
    bool ok = read->indices && ARRAY_RESERVE(&out->source_triangles, read->triangle_count) &&
              read_vertices(&r) && (!mesh_has_detail_levels(mesh) || weld_vertices(&r));
    if (ok) parallel_for(read->triangle_count, ITEMS_PER_JOB, read_primitives, &r);
    if (ok && r.welded) remove_dropped(read, out);
    dio_free(r.welded);
    return ok;
}

bool surface_copy_vertex(surface *read, geometry *out, uint32_t *vertex) {
    uint32_t from = *vertex;
    *vertex = (uint32_t)out->vertices.count;
    return ARRAY_PUSH(&out->vertices, out->vertices.items[from]) &&
           ARRAY_PUSH(&read->origins, read->origins.items[from]) &&
           (out->extras.count == 0 || ARRAY_PUSH(&out->extras, out->extras.items[from]));
}

bool surface_prepare_poses(surface *read) {
    const deformation *d = &read->deformation;
    if (!deformation_exists(d)) return true;
    box bounds = box_empty();
    float reach = FLT_MIN;
    for (size_t v = 0; v < read->origins.count; v++)
        box_include(&bounds, vector_of(read->corners[v].position));
    for (size_t i = 0; i < d->vertex_count * d->target_count; i++)
        reach = MAX(reach, glms_vec3_max(glms_vec3_abs(vector_of(d->offsets[i].position))));
    read->space = unit_space_around(bounds, reach);
    return !d->sets || bends_guess(read);
}

void surface_free(surface *read) {
    dio_free(read->bends_block);
    deformation_release(&read->deformation);
    dio_free(read->origins.items);
    dio_free(read->motions);
    dio_free(read->corners);
    dio_free(read->indices);
}
