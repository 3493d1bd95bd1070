/* A PLY file as one node, with a primitive for each texture, for its edges and for its points. */
#include "assets/plain_text.h"
#include "assets/scan/ply_shapes.h"
#include "assets/scan/scan.h"
#include "assets/scan/vertex_colors.h"
#include "assets/two_paints.h"
#include "base/vector.h"

#include <diorama/memory.h>

#include <stdio.h>

/* For a file that names none. Artec's scanners number theirs in a byte. */
enum { MAX_UNNAMED_TEXTURES = 256 };

typedef struct builder {
    gltf *file;
    ply_rows rows;
    draft draft;
    phong_converter converter;
    dio_point origin;
    bare_mesh vertices;
    size_t missing_count; /* of vertices whose position is NaN */
    ARRAY(json) primitives;
} builder;

static void *take_if(builder *b, bool wanted, size_t count, size_t item_size) {
    return wanted ? gltf_take(b->file, count, item_size) : NULL;
}

/* A lidar's intensities have no usual range, so the highest is made white. They are in the red. */
static void make_intensities_grey(bare_mesh *cloud) {
    float lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < cloud->vertex_count; i++) {
        lowest = fminf(lowest, cloud->colors[i].r);
        highest = fmaxf(highest, cloud->colors[i].r);
    }
    float black = fminf(lowest, 0);
    for (dio_rgba *c = cloud->colors; c < cloud->colors + cloud->vertex_count; c++) {
        float grey = (c->r - black) / (highest - black);
        *c = (dio_rgba){grey, grey, grey, 1};
    }
    if (!(lowest < highest)) cloud->colors = NULL;
}

/* On a surface, intensity is a scanner's note and would only mottle the shape. */
static bool read_vertices(builder *b) {
    ply_rows *r = &b->rows;
    bool is_surface = ply_start(r, "face") || ply_start(r, "tristrips");
    const ply_element *kind = ply_start(r, "vertex");
    if (!kind || !r->used[PLY_X] || !r->used[PLY_Y])
        return gltf_fail(gltf_root(b->file), DIO_ERROR_FORMAT, "has no vertices with positions");
    bool has_color = ply_has_color(r),
         is_grey = !has_color && !is_surface && r->used[PLY_INTENSITY];
    bare_mesh *mesh = &b->vertices;
    size_t count = mesh->vertex_count = kind->count;
    mesh->positions = gltf_take(b->file, count, sizeof *mesh->positions);
    mesh->normals = take_if(b, r->used[PLY_NX], count, sizeof *mesh->normals);
    mesh->uvs = take_if(b, r->used[PLY_U], count, sizeof *mesh->uvs);
    mesh->colors = take_if(b, has_color || is_grey, count, sizeof *mesh->colors);
    mesh->scalars = take_if(b, r->scalar, count, sizeof *mesh->scalars);
    const double *is = r->values;
    for (size_t i = 0; i < count && gltf_ok(b->file); i++) {
        ply_read_row(r);
        dio_point position = {is[PLY_X], is[PLY_Y], is[PLY_Z]};
        mesh->positions[i] = bare_mesh_place(&b->origin, i - b->missing_count, position);
        b->missing_count += is_missing(position);
        if (mesh->normals)
            mesh->normals[i] = narrow((dio_point){is[PLY_NX], is[PLY_NY], is[PLY_NZ]});
        if (mesh->scalars) mesh->scalars[i] = (float)is[r->scalar->use];
        if (mesh->uvs) mesh->uvs[i] = bare_mesh_uv(is[PLY_U], is[PLY_V]);
        if (mesh->colors)
            mesh->colors[i] = is_grey ? (dio_rgba){(float)is[PLY_INTENSITY]} : ply_row_color(r);
    }
    if (!gltf_ok(b->file)) return false;
    if (mesh->colors && is_grey) make_intensities_grey(mesh);
    if (mesh->colors)
        vertex_colors_normalize(mesh->colors, count, is_grey ? 1 : ply_color_range(r));
    return true;
}

static void add_primitive(builder *b, const bare_mesh *mesh, phong_map picture) {
    if (!gltf_ok(b->file)) return;
    json material = bare_mesh_add_material(&b->converter, mesh, picture);
    if (!ARRAY_PUSH(&b->primitives, bare_mesh_primitive(&b->draft, mesh, material)))
        gltf_fail_for_memory(b->file);
}

/* Copies of the items that `chosen` names, through `indices` if there are any. */
static void *gather(builder *b, const void *items, size_t item_size, const uint32_t *indices,
                    selection chosen) {
    char *copies = take_if(b, items, chosen.count, item_size);
    for (size_t i = 0; items && copies && i < chosen.count; i++) {
        size_t from = indices ? indices[selected_entry(chosen, i)] : selected_entry(chosen, i);
        memcpy(copies + i * item_size, (const char *)items + from * item_size, item_size);
    }
    return copies;
}

/* A mesh in which each of the chosen corners of the shapes has a vertex of its own. */
static bare_mesh spread(builder *b, const bare_mesh *from, const ply_shapes *shapes,
                        selection chosen) {
    const uint32_t *indices = shapes->indices;
    return (bare_mesh){from->mode,
                       chosen.count,
                       .positions = gather(b, from->positions, sizeof(dio_vec3), indices, chosen),
                       .normals = gather(b, from->normals, sizeof(dio_vec3), indices, chosen),
                       .uvs = gather(b, shapes->uvs ? shapes->uvs : from->uvs, sizeof(dio_vec2),
                                     shapes->uvs ? NULL : indices, chosen),
                       .colors = gather(b, shapes->colors ? shapes->colors : from->colors,
                                        sizeof(dio_rgba), shapes->colors ? NULL : indices, chosen),
                       .scalars = gather(b, from->scalars, sizeof(float), indices, chosen)};
}

/* Missing vertices that no shape uses must not reach the mesh either. */
static bare_mesh mesh_of(builder *b, bare_mesh from, const ply_shapes *shapes, selection chosen) {
    if (shapes->uvs || shapes->colors || b->missing_count > 0)
        return spread(b, &from, shapes, chosen);
    from.indices = shapes->indices;
    from.index_count = shapes->index_count;
    return from;
}

/* Artec's scanners name no pictures, but save them as MODEL_0.png and so on. */
static phong_map find_unnamed_picture(builder *b, size_t number) {
    static const char *const endings[] = {"png", "jpg", "bmp"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char ending[32];
        snprintf(ending, sizeof ending, "_%zu.%s", number, endings[i]);
        phong_map map = {joined_text(b->file, model_stem(b->file), span_of_text(ending))};
        if (map.path &&
            file_search_read(&b->file->search, map.path, FILE_PICTURE, &map.bytes, NULL))
            return map;
    }
    return (phong_map){0};
}

/* To MeshLab, "<this>" stands for the model's own name. */
static const char *texture_path(builder *b, byte_span name) {
    if (!span_starts_with(name, "<this>")) return joined_text(b->file, name, (byte_span){0});
    return joined_text(b->file, model_stem(b->file), span_skip(name, strlen("<this>")));
}

/* It has no path if there is none, or if it cannot be used. */
static phong_map find_picture(builder *b, size_t number) {
    const ply *layout = &b->rows.layout;
    phong_map map = {0};
    if (number < layout->textures.count)
        map.path = texture_path(b, layout->textures.items[number]);
    else if (ply_start(&b->rows, "multi_texture_face"))
        map = find_unnamed_picture(b, number);
    return map.path && draft_find_picture(&b->draft, map.path, &map.bytes) ? map : (phong_map){0};
}

/* Scanners write the same colours both at the vertices and in the texture, so with a texture the
 * former would darken the model. */
static void add_surface(builder *b, const ply_shapes *triangles, selection chosen,
                        phong_map picture) {
    bare_mesh from = b->vertices;
    from.mode = MODE_TRIANGLES;
    if (picture.path) from.colors = NULL;
    bare_mesh mesh = mesh_of(b, from, triangles, chosen);
    add_primitive(b, &mesh, picture);
}

/* Triangles with no texture go in a last group. */
static size_t group_of(builder *b, int32_t texture, size_t texture_count) {
    if (texture >= 0 && (size_t)texture < texture_count) return (size_t)texture;
    if (texture >= 0 && b->rows.layout.textures.count > 0)
        gltf_notice(gltf_root(b->file),
                    "textures that the header does not name are left out: "
                    "number %d",
                    texture);
    return texture_count;
}

/* A counting sort of the corners, by texture. */
static void add_surface_of_each_texture(builder *b, const ply_shapes *triangles) {
    size_t named = b->rows.layout.textures.count;
    size_t textures =
        named == 0 && ply_start(&b->rows, "multi_texture_face") ? MAX_UNNAMED_TEXTURES : named;
    size_t *starts = gltf_take(b->file, textures + 2, sizeof *starts);
    uint32_t *sorted = gltf_take(b->file, triangles->index_count, sizeof *sorted);
    if (!gltf_ok(b->file)) return;
    for (size_t i = 0; i < triangles->index_count; i += 3)
        starts[group_of(b, triangles->textures[i / 3], textures)] += 3;
    for (size_t group = 1; group <= textures + 1; group++) starts[group] += starts[group - 1];
    for (size_t i = triangles->index_count; i-- > 0;)
        sorted[--starts[group_of(b, triangles->textures[i / 3], textures)]] = (uint32_t)i;
    for (size_t group = 0; group <= textures; group++) {
        selection chosen = {starts[group + 1] - starts[group], sorted + starts[group]};
        if (chosen.count > 0)
            add_surface(b, triangles, chosen,
                        group < textures ? find_picture(b, group) : (phong_map){0});
    }
}

static phong_map vertices_picture(builder *b) {
    return b->vertices.uvs ? find_picture(b, 0) : (phong_map){0};
}

static void add_edges(builder *b, const ply_shapes *edges) {
    bare_mesh from = {MODE_LINES, b->vertices.vertex_count, .positions = b->vertices.positions,
                      .colors = b->vertices.colors, .scalars = b->vertices.scalars};
    bare_mesh mesh = mesh_of(b, from, edges, (selection){edges->index_count});
    add_primitive(b, &mesh, (phong_map){0});
}

/* Of the vertices that are on no edge. */
static void add_cloud(builder *b, const ply_shapes *edges) {
    bare_mesh cloud = b->vertices;
    if (edges->index_count > 0) {
        bool *on_edge = gltf_take(b->file, cloud.vertex_count, sizeof *on_edge);
        uint32_t *loose = gltf_take(b->file, cloud.vertex_count, sizeof *loose), count = 0;
        if (!gltf_ok(b->file)) return;
        for (size_t i = 0; i < edges->index_count; i++) on_edge[edges->indices[i]] = true;
        for (size_t i = 0; i < cloud.vertex_count; i++)
            if (!on_edge[i]) loose[count++] = (uint32_t)i;
        cloud = spread(b, &cloud, &(ply_shapes){0}, (selection){count, loose});
    }
    if (cloud.vertex_count == 0 || !gltf_ok(b->file)) return;
    cloud.mode = MODE_POINTS;
    bare_mesh_drop_missing_points(b->file, &cloud);
    add_primitive(b, &cloud, cloud.colors ? (phong_map){0} : vertices_picture(b));
}

static void build(builder *b) {
    const ply *layout = &b->rows.layout;
    for (size_t i = 0; b->file->desc.on_file && i < layout->textures.count; i++) {
        const char *path = texture_path(b, layout->textures.items[i]);
        if (path) file_search_report(&b->file->search, path, FILE_PICTURE);
    }
    ply_read_materials(&b->rows);
    if (!read_vertices(b)) return;
    ply_shapes triangles = ply_read_triangles(&b->rows, &b->vertices);
    ply_shapes edges = ply_read_edges(&b->rows, &b->vertices);
    if (triangles.index_count == 0)
        add_cloud(b, &edges);
    else if (triangles.textures)
        add_surface_of_each_texture(b, &triangles);
    else
        add_surface(b, &triangles, (selection){triangles.index_count}, vertices_picture(b));
    if (edges.index_count > 0) add_edges(b, &edges);
    bare_mesh_add_node(&b->draft, (byte_span){0}, b->origin, b->primitives.count,
                       b->primitives.items, ABSENT);
}

bool ply_open(gltf *file, byte_span content) {
    builder b = {file, {file}, {file}};
    b.converter.draft = &b.draft;
    if (plain_text(file, &content) && ply_lay_out(content, &b.rows.layout, &file->error)) build(&b);
    ply_free(&b.rows.layout);
    dio_free(b.primitives.items);
    draft_split_two_paints(&b.draft);
    return draft_finish(&b.draft);
}
