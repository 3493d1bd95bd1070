#include "assets/scan/ply_shapes.h"

#include "assets/scan/polygon.h"
#include "assets/scan/vertex_colors.h"

/* How one face is textured. */
typedef struct face_texture {
    const dio_vec2 *uvs;
    size_t uv_count;
    int32_t number;
} face_texture;

typedef struct reader {
    gltf *file;
    ply_rows *rows;
    const bare_mesh *vertices;
    ply_shapes out;
    const face_texture *face_textures; /* for each face, where another element has them */

    /* Of the face being read. */
    polygon polygon;
    dio_vec2 uvs[MAX_POLYGON_CORNERS];
    dio_rgba colors[MAX_POLYGON_CORNERS];
} reader;

static int32_t texture_number(const ply_rows *rows) {
    double number = rows->values[PLY_TEXTURE];
    return number >= 0 ? (int32_t)fmin(number, INT32_MAX) : -1;
}

static const dio_vec2 *read_texture_vertices(ply_rows *rows, size_t *count) {
    const ply_element *kind = ply_start(rows, "multi_texture_vertex");
    dio_vec2 *uvs = kind ? gltf_take(rows->file, *count = kind->count, sizeof *uvs) : NULL;
    for (size_t i = 0; uvs && i < kind->count; i++) {
        ply_read_row(rows);
        uvs[i] = bare_mesh_uv(rows->values[PLY_U], rows->values[PLY_V]);
    }
    return uvs;
}

/* Artec's scanners keep coordinates in two elements of their own. Null if the file has none. */
static const face_texture *read_face_textures(ply_rows *rows, size_t face_count) {
    size_t uv_count = 0;
    const dio_vec2 *uvs = read_texture_vertices(rows, &uv_count);
    const ply_element *kind = uvs ? ply_start(rows, "multi_texture_face") : NULL;
    if (!kind) return NULL;
    face_texture *faces = gltf_take(rows->file, face_count, sizeof *faces);
    for (size_t row = 0; row < kind->count && gltf_ok(rows->file); row++) {
        ply_read_row(rows);
        size_t count = rows->lists[PLY_CORNERS].length;
        dio_vec2 *own = gltf_take(rows->file, count, sizeof *own);
        for (size_t i = 0; own && i < count; i++) {
            double index = ply_take_item(rows, PLY_CORNERS);
            if (!ply_check_vertex(rows, "multi_texture_face", row, index, uv_count)) return NULL;
            own[i] = uvs[(size_t)index];
        }
        double face = rows->used[PLY_FACE] ? rows->values[PLY_FACE] : (double)row;
        if (face >= 0 && face < (double)face_count)
            faces[(size_t)face] = (face_texture){own, count, texture_number(rows)};
    }
    return faces;
}

/* A face whose list is too short has its vertices' coordinates, or else no texture. */
static face_texture texture_of(reader *r, size_t face) {
    size_t count = r->polygon.count;
    if (r->face_textures && r->face_textures[face].uv_count >= count) return r->face_textures[face];
    bool has_list = r->rows->lists[PLY_CORNER_UVS].length >= 2 * count;
    if (!has_list && !r->vertices->uvs) return (face_texture){.number = -1};
    for (size_t i = 0; i < count; i++) {
        double u = has_list ? ply_take_item(r->rows, PLY_CORNER_UVS) : 0;
        r->uvs[i] = has_list ? bare_mesh_uv(u, ply_take_item(r->rows, PLY_CORNER_UVS))
                             : r->vertices->uvs[r->polygon.corners[i]];
    }
    return (face_texture){r->uvs, count, texture_number(r->rows)};
}

static void read_corner_colors(reader *r) {
    size_t width = r->rows->lists[PLY_CORNER_COLORS].length / r->polygon.count;
    dio_rgba whole = ply_has_color(r->rows) ? ply_row_color(r->rows) : NO_COLOR;
    for (size_t i = 0; i < r->polygon.count; i++) {
        float c[4] = {whole.r, whole.g, whole.b, whole.a};
        for (size_t k = 0; (width == 3 || width == 4) && k < width; k++)
            c[k] = (float)ply_take_item(r->rows, PLY_CORNER_COLORS);
        r->colors[i] = (dio_rgba){c[0], c[1], c[2], c[3]};
    }
}

static bool take_corner(reader *r, const char *noun, size_t row, double vertex, uint32_t *out) {
    if (!ply_check_vertex(r->rows, noun, row, vertex, r->vertices->vertex_count)) return false;
    *out = (uint32_t)(uint64_t)vertex;
    return true;
}

static void add_polygon(reader *r, size_t face) {
    polygon *p = &r->polygon;
    p->count = r->rows->lists[PLY_CORNERS].length;
    if (p->count > MAX_POLYGON_CORNERS)
        gltf_fail(gltf_root(r->file), DIO_ERROR_LIMIT,
                  "face %zu has %zu corners, but the limit is %d", face, p->count,
                  MAX_POLYGON_CORNERS);
    if (p->count < 3 || p->count > MAX_POLYGON_CORNERS) return;
    for (size_t i = 0; i < p->count; i++)
        if (!take_corner(r, "face", face, ply_take_item(r->rows, PLY_CORNERS), &p->corners[i]))
            return;
    ply_shapes *out = &r->out;
    face_texture texture = out->textures ? texture_of(r, face) : (face_texture){0};
    if (out->colors) read_corner_colors(r);
    for (size_t i = 0, count = polygon_triangulate(p); i < count; i++, out->index_count++) {
        size_t at = out->index_count, corner = p->order[i];
        out->indices[at] = p->corners[corner];
        if (out->colors) out->colors[at] = r->colors[corner];
        if (out->textures) out->textures[at / 3] = texture.number;
        if (texture.uvs) out->uvs[at] = texture.uvs[corner];
    }
}

/* -1 starts a new strip. */
static void add_strips(reader *r, size_t face) {
    uint32_t triangle[3] = {0};
    for (size_t i = 0, run = 0; i < r->rows->lists[PLY_CORNERS].length; i++) {
        double vertex = ply_take_item(r->rows, PLY_CORNERS);
        run = vertex == -1 ? 0 : run + 1;
        if (run == 0) continue;
        if (!take_corner(r, "face", face, vertex, &triangle[2])) return;
        for (size_t k = 0; run >= 3 && k < 3; k++) {
            if (r->out.colors) r->out.colors[r->out.index_count] = ply_row_color(r->rows);
            r->out.indices[r->out.index_count++] = triangle[k];
        }
        triangle[(run - 1) % 2] = triangle[2];
    }
}

static void add_line(reader *r, size_t edge, double from, double to) {
    ply_shapes *out = &r->out;
    if (!take_corner(r, "edge", edge, from, &out->indices[out->index_count]) ||
        !take_corner(r, "edge", edge, to, &out->indices[out->index_count + 1]))
        return;
    if (out->colors)
        out->colors[out->index_count] = out->colors[out->index_count + 1] = ply_row_color(r->rows);
    out->index_count += 2;
}

static void add_edge(reader *r, size_t edge) {
    ply_rows *rows = r->rows;
    size_t count = rows->lists[PLY_CORNERS].length;
    if (!rows->used[PLY_CORNERS]) add_line(r, edge, rows->values[PLY_FROM], rows->values[PLY_TO]);
    double from = count > 0 ? ply_take_item(rows, PLY_CORNERS) : 0;
    for (size_t i = 1; i < count; i++) {
        double to = ply_take_item(rows, PLY_CORNERS);
        add_line(r, edge, from, to);
        from = to;
    }
}

/* MeshLab writes the colours of both vertices and faces, and those that are not in use are all the
 * same. Where both vary, the vertices' are the finer. */
static bool have_varied_colors(const bare_mesh *vertices) {
    for (size_t i = 1; vertices->colors && i < vertices->vertex_count; i++)
        if (!same_bytes(&vertices->colors[i], vertices->colors, sizeof(dio_rgba))) return true;
    return false;
}

static bool are_all_white(const dio_rgba *colors, size_t count) {
    for (const dio_rgba *c = colors; c < colors + count; c++)
        if (c->r < 1 || c->g < 1 || c->b < 1 || c->a < 1) return false;
    return true;
}

static reader *start_reading(ply_rows *rows, const bare_mesh *vertices, size_t most_indices,
                             bool with_colors) {
    reader *r = gltf_take(rows->file, 1, sizeof *r);
    if (!r) return NULL;
    r->file = rows->file;
    r->rows = rows;
    r->vertices = vertices;
    r->polygon.positions = vertices->positions;
    r->out.indices = gltf_take(r->file, most_indices, sizeof *r->out.indices);
    if (with_colors) r->out.colors = gltf_take(r->file, most_indices, sizeof *r->out.colors);
    return r;
}

static ply_shapes read_rows(reader *r, const ply_element *kind,
                            void (*add)(reader *r, size_t row)) {
    for (size_t row = 0; row < kind->count && gltf_ok(r->file); row++) {
        ply_read_row(r->rows);
        add(r, row);
    }
    ply_shapes *out = &r->out;
    if (!gltf_ok(r->file)) return (ply_shapes){0};
    if (out->colors)
        vertex_colors_normalize(out->colors, out->index_count, ply_color_range(r->rows));
    if (out->colors && r->vertices->colors && are_all_white(out->colors, out->index_count))
        out->colors = NULL;
    return *out;
}

ply_shapes ply_read_triangles(ply_rows *rows, const bare_mesh *vertices) {
    const ply_element *faces = ply_start(rows, "face");
    const face_texture *face_textures = faces ? read_face_textures(rows, faces->count) : NULL;
    const ply_element *kind = ply_start(rows, faces ? "face" : "tristrips");
    if (!kind || !rows->used[PLY_CORNERS]) return (ply_shapes){0};
    bool with_colors = (faces && rows->used[PLY_CORNER_COLORS]) ||
                       (ply_has_color(rows) && !have_varied_colors(vertices));
    reader *r = start_reading(rows, vertices, 3 * kind->most_triangles, with_colors);
    if (!r) return (ply_shapes){0};
    r->face_textures = face_textures;
    if (faces && (face_textures || rows->used[PLY_CORNER_UVS] || rows->used[PLY_TEXTURE])) {
        r->out.uvs = gltf_take(r->file, 3 * kind->most_triangles, sizeof *r->out.uvs);
        r->out.textures = gltf_take(r->file, kind->most_triangles, sizeof *r->out.textures);
    }
    return read_rows(r, kind, faces ? add_polygon : add_strips);
}

/* A list makes one line more than it would triangles. */
ply_shapes ply_read_edges(ply_rows *rows, const bare_mesh *vertices) {
    const ply_element *kind = ply_start(rows, "edge");
    if (!kind || !(rows->used[PLY_CORNERS] || (rows->used[PLY_FROM] && rows->used[PLY_TO])))
        return (ply_shapes){0};
    reader *r = start_reading(rows, vertices, 2 * (kind->most_triangles + kind->count),
                              ply_has_color(rows));
    return r ? read_rows(r, kind, add_edge) : (ply_shapes){0};
}
