/* An OBJ's objects and groups as nodes, with a primitive for each material and kind of shape. */
#include "assets/obj/obj.h"

#include "assets/obj/library.h"
#include "assets/obj/weld.h"
#include "assets/plain_text.h"
#include "assets/scan/vertex_colors.h"
#include "assets/two_paints.h"
#include "base/vector.h"

#include <stdlib.h>

typedef struct bounds {
    dio_point low, high;
} bounds;

typedef struct obj_node {
    bounds extent; /* of what it and its children draw */
    dio_point origin;
    size_t first_run, run_count, child_count;
    json children, *next_child;
} obj_node;

/* What the draft has for one of the names that the file uses. */
typedef struct used_material {
    json numbers[2]; /* for meshes without alpha in their colours, and with */
    bool has_color_map;
} used_material;

typedef struct builder {
    gltf *file;
    obj_content content;
    draft draft;
    phong_converter converter;
    mtl_library library;
    welder *welder;
    obj_node *nodes;
    used_material *materials;
} builder;

static int compare_parts(const obj_run *a, const obj_run *b) {
    if (a->node != b->node) return a->node < b->node ? -1 : 1;
    if (a->material != b->material) return a->material < b->material ? -1 : 1;
    return (a->mode < b->mode) - (a->mode > b->mode);
}

static int compare_runs(const void *first, const void *second) {
    const obj_run *a = first, *b = second;
    int order = compare_parts(a, b);
    return order != 0 ? order
                      : (a->first_shape > b->first_shape) - (a->first_shape < b->first_shape);
}

/* NaN is passed over. */
static void include(bounds *b, dio_point low, dio_point high) {
    b->low = (dio_point){MIN(low.x, b->low.x), MIN(low.y, b->low.y), MIN(low.z, b->low.z)};
    b->high = (dio_point){MAX(high.x, b->high.x), MAX(high.y, b->high.y), MAX(high.z, b->high.z)};
}

static obj_node *parent_of(const builder *b, size_t node) {
    return &b->nodes[b->content.nodes.names.items[node]->scope];
}

/* The runs must be sorted. A parent comes before its children. */
static void measure_nodes(builder *b) {
    const obj_content *c = &b->content;
    for (size_t n = 0; n < c->nodes.names.count; n++)
        b->nodes[n].extent =
            (bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t r = 0; r < c->runs.count; r++) {
        const obj_run *run = &c->runs.items[r];
        obj_node *node = &b->nodes[run->node];
        if (node->run_count++ == 0) node->first_run = r;
        for (size_t i = run->first_corner; i < run->first_corner + run->corner_count; i++) {
            dio_point at = c->positions.items[c->corners.items[i].position - 1];
            include(&node->extent, at, at);
        }
    }
    for (size_t n = c->nodes.names.count; n-- > 1;) {
        include(&parent_of(b, n)->extent, b->nodes[n].extent.low, b->nodes[n].extent.high);
        parent_of(b, n)->child_count++;
    }
}

static double origin_along(double low, double high, double inherited, double far_out) {
    double distance = fmax(low - inherited, inherited - high), middle = round((low + high) / 2);
    return distance >= far_out && distance > high - low && isfinite(middle) ? middle : inherited;
}

/* Floats cannot hold map coordinates, so a node that is far out for its size moves its origin to
 * its middle. Below the root that takes more, so that parts in millimetres keep their pivots. */
static void place_nodes(builder *b) {
    for (size_t n = 0; n < b->content.nodes.names.count; n++) {
        dio_point from = n == OBJ_ROOT ? (dio_point){0} : parent_of(b, n)->origin;
        double far_out = n == OBJ_ROOT ? FAR_OUT : 16 * FAR_OUT;
        bounds e = b->nodes[n].extent;
        b->nodes[n].origin = (dio_point){origin_along(e.low.x, e.high.x, from.x, far_out),
                                         origin_along(e.low.y, e.high.y, from.y, far_out),
                                         origin_along(e.low.z, e.high.z, from.z, far_out)};
    }
}

static void list_children(builder *b) {
    for (size_t n = 0; n < b->content.nodes.names.count && gltf_ok(b->file); n++) {
        obj_node *node = &b->nodes[n];
        if (n != OBJ_ROOT) *parent_of(b, n)->next_child++ = number((double)n);
        node->children = draft_list(&b->draft, node->child_count, &node->next_child);
    }
}

static json add_material(builder *b, uint32_t name, bool has_vertex_alpha) {
    phong_material material = phong_plain(b->content.colors.count > 0);
    if (name != OBJ_NO_MATERIAL)
        mtl_library_describe(&b->library, b->content.materials.names.items[name]->text, &material);
    material.has_vertex_alpha = has_vertex_alpha;
    phong_map *map = &material.maps[PHONG_COLOR];
    if (map->path && !draft_find_picture(&b->draft, map->path, &map->bytes)) map->path = NULL;
    b->materials[name].has_color_map = map->path != NULL;
    return phong_add_material(&b->converter, &material);
}

static json material_number(builder *b, uint32_t name, bool has_vertex_alpha) {
    json *known = &b->materials[name].numbers[has_vertex_alpha];
    if (is_absent(*known)) *known = add_material(b, name, has_vertex_alpha);
    return *known;
}

/* Scanners write the same colours both at the vertices and in the texture, so with a texture the
 * former would darken the model. */
static json make_primitive(builder *b, const obj_run *runs, size_t count, dio_point origin) {
    json material = material_number(b, runs->material, false);
    bool with_colors = !b->materials[runs->material].has_color_map;
    bare_mesh mesh;
    if (!welder_make_mesh(b->welder, runs, count, origin, with_colors, &mesh)) return ABSENT;
    if (b->content.is_cloud) bare_mesh_drop_missing_points(b->file, &mesh);
    if (vertex_colors_have_alpha(mesh.colors, mesh.vertex_count))
        material = material_number(b, runs->material, true);
    return bare_mesh_primitive(&b->draft, &mesh, material);
}

static size_t runs_in_part(const obj_run *first, const obj_run *end) {
    size_t count = 1;
    while (first + count < end && compare_parts(first, first + count) == 0) count++;
    return count;
}

static void add_node(builder *b, size_t n) {
    const obj_node *node = &b->nodes[n];
    const obj_run *run = b->content.runs.items + node->first_run, *end = run + node->run_count;
    json *primitives = gltf_take(b->file, node->run_count, sizeof *primitives);
    size_t count = 0;
    for (size_t taken; run < end && gltf_ok(b->file); run += taken) {
        taken = runs_in_part(run, end);
        primitives[count++] = make_primitive(b, run, taken, node->origin);
    }
    dio_point place = n == OBJ_ROOT ? node->origin : minus(node->origin, parent_of(b, n)->origin);
    bare_mesh_add_node(&b->draft, b->content.nodes.names.items[n]->text, place, count, primitives,
                       node->children);
}

static void build(builder *b) {
    obj_content *c = &b->content;
    b->nodes = gltf_take(b->file, c->nodes.names.count, sizeof *b->nodes);
    b->materials = gltf_take(b->file, c->materials.names.count, sizeof *b->materials);
    b->welder = welder_create(b->file, c);
    if (!gltf_ok(b->file)) return;
    qsort(c->runs.items, c->runs.count, sizeof *c->runs.items, compare_runs);
    measure_nodes(b);
    place_nodes(b);
    list_children(b);
    for (size_t n = 0; n < c->nodes.names.count && gltf_ok(b->file); n++) add_node(b, n);
}

bool obj_open(gltf *file, byte_span content) {
    builder b = {file, .draft = {file}};
    b.converter.draft = &b.draft;
    if (plain_text(file, &content) && obj_parse(file, content, &b.content) &&
        obj_complete_normals(file, &b.content) && mtl_library_open(file, &b.content, &b.library))
        build(&b);
    welder_destroy(b.welder);
    mtl_library_close(&b.library);
    obj_free(&b.content);
    draft_split_two_paints(&b.draft);
    return draft_finish(&b.draft);
}
