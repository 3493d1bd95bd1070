#include "importer/collada/meshes.h"

#include "assets/scan/bare_mesh.h"
#include "assets/scan/polygon.h"
#include "importer/collada/holes.h"

#include <diorama/memory.h>

#include <assert.h>
#include <stdlib.h>

/* Past this many vertices at one point, a match may be missed, which only costs a vertex. */
enum { MAX_TRIES = 16 };

typedef struct shape_input {
    const source *from; /* null: absent */
    size_t offset;      /* of its index among those of a corner */
} shape_input;

/* A run of corners: one <p> or <h>, or one polygon of a <polylist>. */
typedef struct corner_run {
    size_t first, count;
    bool is_hole; /* in the run before it that is none */
} corner_run;

/* One list of shapes, as it is written. */
typedef struct shape_list {
    shape_input position, normal, color, uvs[MAX_PART_UV_SETS];
    const char *uv_sets[MAX_PART_UV_SETS];
    size_t uv_count, stride; /* the second is the number of indices in a corner */
    index_list indices;
    ARRAY(corner_run) runs;
} shape_list;

static void add_attribute(const collada *doc, shape_list *list, const xml *input, size_t offset) {
    const char *semantic = xml_attribute(input, "semantic");
    shape_input *slot = same_text(semantic, "POSITION") ? &list->position
                        : same_text(semantic, "NORMAL") ? &list->normal
                        : same_text(semantic, "COLOR")  ? &list->color
                                                        : NULL;
    bool is_uv = same_text(semantic, "TEXCOORD") || same_text(semantic, "UV");
    if (is_uv && list->uv_count < MAX_PART_UV_SETS) slot = &list->uvs[list->uv_count];
    if (!slot || slot->from) return;
    /* Exporters list attributes that have no values. */
    const source *from = collada_source(doc, input);
    if (from->count == 0 && slot != &list->position) return;
    *slot = (shape_input){from, offset};
    if (is_uv) list->uv_sets[list->uv_count++] = xml_attribute(input, "set");
}

static void add_vertex_attributes(const collada *doc, shape_list *list, const xml *mesh,
                                  size_t offset) {
    FOR_EACH_CHILD (input, xml_child(mesh, "vertices"), "input")
        add_attribute(doc, list, input, offset);
    if (!list->position.from) REFUSE("mesh \"%s\" has no positions", collada_name(mesh->parent));
}

static void add_run(shape_list *list, const xml *tag) {
    size_t first = list->indices.count;
    collada_add_indices(tag, &list->indices);
    list->indices.count -= (list->indices.count - first) % list->stride;
    PUSH(&list->runs,
         ((corner_run){first / list->stride, (list->indices.count - first) / list->stride,
                       xml_is(tag, "h")}));
}

static void split_polylist(shape_list *list, const xml *shapes) {
    index_list counts = {0};
    collada_add_indices(xml_child(shapes, "vcount"), &counts);
    list->runs.count = 0;
    for (size_t i = 0, first = 0; i < counts.count; first += counts.items[i++]) {
        if (first + counts.items[i] > list->indices.count / list->stride)
            REFUSE("mesh \"%s\" is damaged: its indices end at polygon %zu of %zu",
                   collada_name(shapes->parent->parent), i, counts.count);
        PUSH(&list->runs, ((corner_run){first, counts.items[i]}));
    }
    dio_free(counts.items);
}

static shape_list read_shapes(const collada *doc, const xml *shapes) {
    shape_list list = {.stride = 1};
    size_t vertex_offset = 0;
    FOR_EACH_CHILD (input, shapes, "input") {
        size_t offset = MIN(strtoull(xml_attribute(input, "offset"), NULL, 10), UINT16_MAX);
        list.stride = MAX(list.stride, offset + 1);
        if (same_text(xml_attribute(input, "semantic"), "VERTEX")) vertex_offset = offset;
        add_attribute(doc, &list, input, offset);
    }
    add_vertex_attributes(doc, &list, shapes->parent, vertex_offset);
    for (const xml *at = shapes->first; at; at = xml_following(shapes, at))
        if (xml_is(at, "p") || xml_is(at, "h")) add_run(&list, at);
    if (xml_is(shapes, "polylist")) split_polylist(&list, shapes);
    return list;
}

static shape_list read_cloud(const collada *doc, const xml *mesh) {
    shape_list list = {.stride = 1};
    add_vertex_attributes(doc, &list, mesh, 0);
    for (uint32_t i = 0; i < list.position.from->count; i++) PUSH(&list.indices, i);
    return list;
}

static const uint32_t *corner_at(const shape_list *list, size_t corner) {
    return list->indices.items + corner * list->stride;
}

/* An index of -1 is for a corner that lacks the attribute. */
static double value_at(const shape_list *list, shape_input of, size_t corner, size_t column,
                       double fallback) {
    uint32_t entry = corner_at(list, corner)[of.offset];
    return entry == UINT32_MAX ? fallback : source_number(of.from, entry, column, fallback);
}

static dio_point vector_at(const shape_list *list, shape_input of, size_t corner) {
    return (dio_point){value_at(list, of, corner, 0, 0), value_at(list, of, corner, 1, 0),
                       value_at(list, of, corner, 2, 0)};
}

static dio_point point_at(const source *from, size_t entry) {
    return (dio_point){source_number(from, entry, 0, 0), source_number(from, entry, 1, 0),
                       source_number(from, entry, 2, 0)};
}

/* Gives each corner a vertex, which equal corners share. `latest` holds, for each point, 1 + the
 * last vertex made there, and is left all zero again. */
static uint32_t *weld(const shape_list *list, uint32_t *latest, part_origin *out) {
    size_t count = list->indices.count / list->stride;
    uint32_t *vertices = NEW(uint32_t, count), *previous = NEW(uint32_t, count);
    for (uint32_t c = 0; c < count; c++) {
        uint32_t point = corner_at(list, c)[list->position.offset];
        source_place(list->position.from, point, 0);
        uint32_t found = latest[point];
        assert(found == 0 || out->corners.items);
        for (int tries = 1;
             found > 0 && !same_bytes(corner_at(list, out->corners.items[found - 1]),
                                      corner_at(list, c), list->stride * sizeof point);
             tries++)
            found = tries < MAX_TRIES ? previous[found - 1] : 0;
        if (found == 0) {
            previous[out->corners.count] = latest[point];
            PUSH(&out->corners, c);
            PUSH(&out->points, point);
            found = latest[point] = (uint32_t)out->corners.count;
        }
        vertices[c] = found - 1;
    }
    for (size_t v = 0; v < out->points.count; v++) latest[out->points.items[v]] = 0;
    dio_free(previous);
    return vertices;
}

static part fill_vertices(const shape_list *list, const part_origin *from, dio_point origin) {
    size_t count = from->points.count;
    part p = {count, NEW(dio_vec3, count), list->normal.from ? NEW(dio_vec3, count) : NULL,
              list->color.from ? NEW(dio_rgba, count) : NULL};
    for (size_t set = 0; set < list->uv_count; set++) p.uvs[set] = NEW(dio_vec2, count);
    for (size_t v = 0; v < count; v++) {
        size_t c = from->corners.items[v];
        p.positions[v] = narrow(minus(vector_at(list, list->position, c), origin));
        if (p.normals) p.normals[v] = narrow(vector_at(list, list->normal, c));
        for (size_t i = 0; p.colors && i < 4; i++)
            ((float *)&p.colors[v])[i] = (float)value_at(list, list->color, c, i, NAN);
        for (size_t set = 0; set < list->uv_count; set++)
            p.uvs[set][v] = bare_mesh_uv(value_at(list, list->uvs[set], c, 0, 0),
                                         value_at(list, list->uvs[set], c, 1, 0));
    }
    return p;
}

static index_list ring_of(const uint32_t *vertices, corner_run run) {
    index_list ring = {0};
    for (size_t i = 0; i < run.count; i++) PUSH(&ring, vertices[run.first + i]);
    return ring;
}

static void check_corner_count(size_t count) {
    if (count > MAX_POLYGON_CORNERS)
        import_fail(DIO_ERROR_LIMIT, "a polygon has %zu corners, but the limit is %d", count,
                    MAX_POLYGON_CORNERS);
}

static void add_polygon(part *p, const uint32_t *vertices, const corner_run *run,
                        const corner_run *end) {
    static polygon cut;
    index_list outline = ring_of(vertices, *run);
    ARRAY(index_list) holes = {0};
    size_t count = outline.count;
    for (const corner_run *hole = run + 1; hole < end && hole->is_hole; hole++) {
        if (hole->count < 3) continue;
        PUSH(&holes, ring_of(vertices, *hole));
        count += hole->count + 2;
    }
    check_corner_count(count);
    if (holes.count > 0) holes_join(p->positions, &outline, holes.items, holes.count);
    cut.positions = p->positions;
    cut.count = count;
    assert(outline.items);
    memcpy(cut.corners, outline.items, count * sizeof *cut.corners);
    for (size_t i = 0, made = polygon_triangulate(&cut); i < made; i++)
        PUSH(&p->indices[2], cut.corners[cut.order[i]]);
    dio_free(outline.items);
}

static void add_shape(part *p, size_t width, const uint32_t *vertices) {
    for (size_t i = 0; i < width; i++) PUSH(&p->indices[width - 1], vertices[i]);
}

static void add_shapes(part *p, const xml *shapes, const uint32_t *vertices, const corner_run *run,
                       const corner_run *end) {
    const uint32_t *v = vertices + run->first;
    size_t count = run->count;
    if (xml_is(shapes, "triangles") || xml_is(shapes, "lines")) {
        size_t width = xml_is(shapes, "lines") ? 2 : 3;
        for (size_t i = 0; i + width <= count; i += width) add_shape(p, width, v + i);
    } else if (xml_is(shapes, "linestrips")) {
        for (size_t i = 1; i < count; i++) add_shape(p, 2, v + i - 1);
    } else if (xml_is(shapes, "trifans")) {
        for (size_t i = 2; i < count; i++) add_shape(p, 3, (uint32_t[]){v[0], v[i - 1], v[i]});
    } else if (xml_is(shapes, "tristrips")) {
        for (size_t i = 2; i < count; i++)
            add_shape(p, 3, (uint32_t[]){v[i - 2 + i % 2], v[i - 1 - i % 2], v[i]});
    } else if (count >= 3 && !run->is_hole) {
        add_polygon(p, vertices, run, end);
    } else if (count > 0 && !run->is_hole) {
        add_shape(p, count, v);
    }
}

static void add_part(collada_mesh *mesh, const xml *shapes, shape_list list, uint32_t *latest) {
    part_origin from = {shapes};
    memcpy((void *)from.uv_sets, (void *)list.uv_sets, sizeof from.uv_sets);
    uint32_t *vertices = weld(&list, latest, &from);
    part p = fill_vertices(&list, &from, mesh->g.origin);
    for (size_t i = 0; i < list.runs.count; i++)
        add_shapes(&p, shapes, vertices, list.runs.items + i, list.runs.items + list.runs.count);
    if (shapes ? p.indices[0].items || p.indices[1].items || p.indices[2].items
               : p.vertex_count > 0) {
        PUSH(&mesh->g.parts, p);
        PUSH(&mesh->origins, from);
    }
    dio_free(vertices);
    dio_free(list.indices.items);
    dio_free(list.runs.items);
}

static const xml *shapes_from(const xml *tag) {
    while (tag && !xml_child(tag, "p") && !xml_child(tag, "ph")) tag = tag->next;
    return tag;
}

static const source *positions_of(const collada *doc, const xml *mesh) {
    return collada_required_source(doc, xml_child(mesh, "vertices"), "POSITION");
}

collada_mesh *collada_read_mesh(const collada *doc, const xml *tag, bool may_move_origin) {
    collada_mesh *mesh = NEW(collada_mesh, 1);
    mesh->g.name = collada_name(tag);
    const xml *content = xml_child(tag, "mesh");
    if (xml_child(tag, "spline") || xml_child(tag, "brep"))
        import_leave_out(doc->im, "splines and boundary representations");
    if (!xml_child(content, "vertices")) return mesh;

    const source *positions = positions_of(doc, content);
    dio_bounds bounds = EMPTY_BOUNDS;
    for (size_t i = 0; i < positions->count; i++) bounds_include(&bounds, point_at(positions, i));
    if (may_move_origin) mesh->g.origin = geometry_origin_for(bounds);
    uint32_t *latest = NEW(uint32_t, positions->count);
    for (const xml *at = shapes_from(content->first); at; at = shapes_from(at->next))
        add_part(mesh, at, read_shapes(doc, at), latest);
    if (mesh->g.parts.count == 0) add_part(mesh, NULL, read_cloud(doc, content), latest);
    dio_free(latest);
    return mesh;
}

/* A target need only have the same points. Its normals count if it has the same corners too. */
static dio_vec3 *normal_offsets(const collada *doc, const part *p, const part_origin *from,
                                const xml *shapes, bool is_relative) {
    if (!p->normals || !shapes || !from->shapes) return NULL;
    shape_list list = read_shapes(doc, shapes);
    size_t last = from->corners.items[p->vertex_count - 1];
    dio_vec3 *offsets = list.normal.from && last < list.indices.count / list.stride
                            ? NEW(dio_vec3, p->vertex_count)
                            : NULL;
    for (size_t v = 0; offsets && v < p->vertex_count; v++)
        offsets[v] = narrow(step_along(vector_at(&list, list.normal, from->corners.items[v]),
                                       widen(p->normals[v]), is_relative ? 0 : -1));
    dio_free(list.indices.items);
    dio_free(list.runs.items);
    return offsets;
}

void collada_add_target(const collada *doc, collada_mesh *mesh, const xml *tag, bool is_relative) {
    const xml *content = xml_child(tag, "mesh");
    const source *positions = positions_of(doc, content);
    const xml *shapes = shapes_from(content->first);
    for (size_t i = 0; i < mesh->g.parts.count; i++) {
        part *p = &mesh->g.parts.items[i];
        const part_origin *from = &mesh->origins.items[i];
        dio_vec3 *offsets = NEW(dio_vec3, p->vertex_count);
        for (size_t v = 0; v < p->vertex_count; v++)
            offsets[v] = narrow(step_along(point_at(positions, from->points.items[v]),
                                           widen(p->positions[v]), is_relative ? 0 : -1));
        part_add_target(doc->im, p, offsets, normal_offsets(doc, p, from, shapes, is_relative));
        shapes = shapes ? shapes_from(shapes->next) : NULL;
    }
}
