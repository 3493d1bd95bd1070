/* A PLY file's vertices and faces as one mesh. */
#include "assets/color_table.h"
#include "assets/scan/bare_mesh.h"
#include "assets/scan/ply_layout.h"
#include "assets/scan/polygon.h"
#include "assets/scan/scan.h"
#include "base/vector.h"

/* clang-format off */
enum { UNUSED, X, Y, Z, NX, NY, NZ, U, V, RED, GREEN, BLUE, ALPHA, CORNERS, CORNER_UVS, USES };

static const char *const names[USES][4] = {
    [X] = {"x"}, [Y] = {"y"}, [Z] = {"z"},
    [NX] = {"nx", "normal_x"}, [NY] = {"ny", "normal_y"}, [NZ] = {"nz", "normal_z"},
    [U] = {"u", "s", "tx", "texture_u"}, [V] = {"v", "t", "ty", "texture_v"},
    [RED] = {"red", "r", "diffuse_red"}, [GREEN] = {"green", "g", "diffuse_green"},
    [BLUE] = {"blue", "b", "diffuse_blue"}, [ALPHA] = {"alpha", "diffuse_alpha"},
    [CORNERS] = {"vertex_indices", "vertex_index"}, [CORNER_UVS] = {"texcoord"}};
/* clang-format on */

typedef struct reader {
    gltf *file;
    ply layout;
    bare_mesh mesh;
    color_table tones;

    /* Of the element being read. */
    const ply_property *first, *end, *used[USES];
    double values[USES];
    struct {
        byte_span start;
        size_t length;
    } lists[USES];

    /* For each index, if faces have them. */
    dio_vec2 *corner_uvs;
    dio_rgba *corner_colors;
} reader;

static int use_of(const ply_property *property) {
    bool is_list = property->length_type.size > 0;
    for (int use = is_list ? CORNERS : X; use < (is_list ? USES : CORNERS); use++)
        for (size_t i = 0; i < COUNT_OF(*names) && names[use][i]; i++)
            if (word_is(property->name, names[use][i])) return use;
    return UNUSED;
}

/* Goes to the first row of the first such element that has any. Null if there is none. */
static const ply_element *start_element(reader *r, const char *name) {
    for (size_t e = 0; e < r->layout.elements.count; e++) {
        const ply_element *kind = &r->layout.elements.items[e];
        if (kind->count == 0 || !word_is(kind->name, name)) continue;
        ply_property *properties = r->layout.properties.items + kind->first_property;
        memset(r->used, 0, sizeof r->used);
        for (ply_property *each = properties; each < properties + kind->property_count; each++)
            r->used[each->use = use_of(each)] = each;
        r->first = properties;
        r->end = properties + kind->property_count;
        r->layout.rest = kind->rows;
        return kind;
    }
    return NULL;
}

static void read_row(reader *r) {
    for (const ply_property *each = r->first; each < r->end; each++) {
        if (each->use != UNUSED && each->use < CORNERS) {
            r->values[each->use] = ply_take(&r->layout, each->type);
            continue;
        }
        size_t length = r->lists[each->use].length = ply_take_length(&r->layout, each);
        r->lists[each->use].start = r->layout.rest;
        ply_skip(&r->layout, each->type, length);
    }
}

static double take_from_list(reader *r, int use) {
    byte_span next_row = r->layout.rest;
    r->layout.rest = r->lists[use].start;
    double value = ply_take(&r->layout, r->used[use]->type);
    r->lists[use].start = r->layout.rest;
    r->layout.rest = next_row;
    return value;
}

/* Channels run to 255, but to 65535 in two bytes and to 1 as reals. */
static float channel(const reader *r, int use) {
    if (!r->used[use]) return 1;
    ply_type type = r->used[use]->type;
    return (float)r->values[use] / (type.is_real ? 1.0f : type.size == 2 ? 65535.0f : 255.0f);
}

static dio_rgba row_color(const reader *r) {
    return color_table_apply(&r->tones, (dio_rgba){channel(r, RED), channel(r, GREEN),
                                                   channel(r, BLUE), channel(r, ALPHA)});
}

/* Null unless the element has the property. */
static void *take_if_used(reader *r, int use, size_t count, size_t item_size) {
    return r->used[use] ? gltf_take(r->file, count, item_size) : NULL;
}

static bool is_missing(dio_point position) {
    return isnan(position.x) || isnan(position.y) || isnan(position.z);
}

static bool read_vertices(reader *r) {
    const ply_element *kind = start_element(r, "vertex");
    if (!kind || !r->used[X] || !r->used[Y])
        return error_set(&r->file->error, DIO_ERROR_FORMAT, "has no vertices with positions");
    bare_mesh *mesh = &r->mesh;
    size_t count = mesh->vertex_count = kind->count;
    mesh->positions = gltf_take(r->file, count, sizeof *mesh->positions);
    mesh->normals = take_if_used(r, NX, count, sizeof *mesh->normals);
    mesh->uvs = take_if_used(r, U, count, sizeof *mesh->uvs);
    mesh->colors = take_if_used(r, RED, count, sizeof *mesh->colors);
    const double *is = r->values;
    for (size_t i = 0, placed = 0; i < count && gltf_ok(r->file); i++) {
        read_row(r);
        dio_point position = {is[X], is[Y], is[Z]};
        mesh->positions[i] = bare_mesh_place(mesh, placed, position);
        placed += !is_missing(position);
        if (mesh->normals) mesh->normals[i] = narrow((dio_point){is[NX], is[NY], is[NZ]});
        if (mesh->uvs) mesh->uvs[i] = (dio_vec2){(float)is[U], 1 - (float)is[V]};
        if (mesh->colors) mesh->colors[i] = row_color(r);
    }
    return gltf_ok(r->file);
}

static bool check_corner(reader *r, size_t face, double vertex) {
    return (vertex >= 0 && vertex < (double)r->mesh.vertex_count) ||
           error_set(&r->file->error, DIO_ERROR_FORMAT,
                     "face %zu uses vertex %.0f, but there are %zu vertices", face, vertex,
                     r->mesh.vertex_count);
}

/* `order` has a number of the face's corners for each index that is being added. */
static void add_face_looks(reader *r, const uint16_t *order, size_t added) {
    size_t at = r->mesh.index_count, corners = r->lists[CORNERS].length;
    for (size_t i = 0; r->corner_colors && i < added; i++) r->corner_colors[at + i] = row_color(r);
    if (!r->corner_uvs || r->lists[CORNER_UVS].length < 2 * corners) return;
    dio_vec2 uvs[MAX_POLYGON_CORNERS];
    for (size_t i = 0; i < corners; i++) {
        uvs[i].x = (float)take_from_list(r, CORNER_UVS);
        uvs[i].y = 1 - (float)take_from_list(r, CORNER_UVS);
    }
    for (size_t i = 0; i < added; i++) r->corner_uvs[at + i] = uvs[order[i]];
}

static void add_polygon(reader *r, size_t face) {
    size_t count = r->lists[CORNERS].length;
    if (count > MAX_POLYGON_CORNERS)
        error_set(&r->file->error, DIO_ERROR_LIMIT, "face %zu has %zu corners, but the limit is %d",
                  face, count, MAX_POLYGON_CORNERS);
    if (count < 3 || count > MAX_POLYGON_CORNERS) return;
    uint32_t corners[MAX_POLYGON_CORNERS];
    for (size_t i = 0; i < count; i++) {
        double vertex = take_from_list(r, CORNERS);
        if (!check_corner(r, face, vertex)) return;
        corners[i] = (uint32_t)(uint64_t)vertex;
    }
    uint16_t order[3 * MAX_POLYGON_CORNERS];
    polygon_triangulate(r->mesh.positions, corners, (uint16_t)count, order);
    size_t added = 3 * (count - 2);
    add_face_looks(r, order, added);
    for (size_t i = 0; i < added; i++) r->mesh.indices[r->mesh.index_count++] = corners[order[i]];
}

/* -1 starts a new strip. */
static void add_strips(reader *r, size_t face) {
    uint32_t last[2] = {0};
    for (size_t i = 0, run = 0; i < r->lists[CORNERS].length; i++) {
        double vertex = take_from_list(r, CORNERS);
        run = vertex == -1 ? 0 : run + 1;
        if (run == 0) continue;
        if (!check_corner(r, face, vertex)) return;
        const uint32_t triangle[] = {last[0], last[1], (uint32_t)(uint64_t)vertex};
        for (size_t k = 0; run >= 3 && k < 3; k++)
            r->mesh.indices[r->mesh.index_count++] = triangle[k];
        last[(run - 1) % 2] = triangle[2];
    }
}

/* A copy of one of the mesh's optional arrays, with an entry for each index. */
static void *spread(reader *r, const void *items, size_t item_size) {
    char *copies = items ? gltf_take(r->file, r->mesh.index_count, item_size) : NULL;
    for (size_t i = 0; copies && i < r->mesh.index_count; i++)
        memcpy(copies + i * item_size, (const char *)items + r->mesh.indices[i] * item_size,
               item_size);
    return copies;
}

static void give_corners_their_own_vertices(reader *r) {
    bare_mesh *mesh = &r->mesh;
    mesh->positions = spread(r, mesh->positions, sizeof *mesh->positions);
    mesh->normals = spread(r, mesh->normals, sizeof *mesh->normals);
    mesh->uvs = r->corner_uvs ? r->corner_uvs : spread(r, mesh->uvs, sizeof *mesh->uvs);
    mesh->colors =
        r->corner_colors ? r->corner_colors : spread(r, mesh->colors, sizeof *mesh->colors);
    mesh->vertex_count = mesh->index_count;
    mesh->indices = NULL;
}

static void read_faces(reader *r) {
    const ply_element *polygons = start_element(r, "face");
    const ply_element *kind = polygons ? polygons : start_element(r, "tristrips");
    if (!kind || !r->used[CORNERS]) return;
    size_t most = 3 * kind->most_triangles;
    r->mesh.indices = gltf_take(r->file, most, sizeof *r->mesh.indices);
    if (polygons) r->corner_uvs = take_if_used(r, CORNER_UVS, most, sizeof *r->corner_uvs);
    if (polygons && !r->mesh.colors)
        r->corner_colors = take_if_used(r, RED, most, sizeof *r->corner_colors);
    for (size_t face = 0; face < kind->count && gltf_ok(r->file); face++) {
        read_row(r);
        (polygons ? add_polygon : add_strips)(r, face);
    }
    if (r->mesh.index_count == 0)
        r->mesh.indices = NULL;
    else if (r->corner_uvs || r->corner_colors)
        give_corners_their_own_vertices(r);
}

/* Depth cameras and lidars write NaN where they saw nothing. */
static void drop_missing_points(reader *r) {
    bare_mesh *mesh = &r->mesh;
    size_t kept = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (is_missing(widen(mesh->positions[i]))) continue;
        if (mesh->normals) mesh->normals[kept] = mesh->normals[i];
        if (mesh->uvs) mesh->uvs[kept] = mesh->uvs[i];
        if (mesh->colors) mesh->colors[kept] = mesh->colors[i];
        mesh->positions[kept++] = mesh->positions[i];
    }
    if (kept == 0 || kept == mesh->vertex_count) return;
    gltf_notice(gltf_root(r->file), "points whose position is NaN are left out: %zu of %zu",
                mesh->vertex_count - kept, mesh->vertex_count);
    mesh->vertex_count = kept;
}

bool ply_open(gltf *file, byte_span content) {
    reader r = {.file = file};
    color_table_init(&r.tones);
    if (ply_lay_out(content, &r.layout, &file->error) && read_vertices(&r)) read_faces(&r);
    ply_free(&r.layout);
    if (!gltf_ok(file)) return false;
    r.mesh.is_cloud = r.mesh.index_count == 0;
    if (r.mesh.is_cloud) drop_missing_points(&r);
    draft document = {file};
    bare_mesh_add_material(&document, r.mesh.colors != NULL,
                           r.mesh.uvs ? r.layout.texture_path : (byte_span){0});
    bare_mesh_add(&document, &r.mesh);
    return draft_finish(&document);
}
