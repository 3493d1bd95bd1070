#include "importer/fbx/corners.h"

#include "assets/scan/bare_mesh.h"

#include <diorama/memory.h>

/* A point is what FBX calls a control point: a position that corners share. */
typedef struct corner {
    uint32_t number, point, polygon;
} corner;

typedef struct mesh_source {
    import *im;
    const fbx_object *object;
    geometry *g;
    const double *slots;
    corner **corners; /* for each vertex of each part, once they are needed */
    size_t point_count;
} mesh_source;

static _Noreturn void refuse_mesh(const mesh_source *m, const char *cause) {
    REFUSE("mesh \"%s\" is damaged: %s", m->g->name, cause);
}

static size_t part_of(const mesh_source *m, fbx_numbers materials, size_t polygon) {
    size_t p = m->g->parts.count - 1;
    while (p > 0 && !(polygon < materials.count && materials.items[polygon] == m->slots[p])) p--;
    return p;
}

/* The last corner of a polygon is written as -1 - its point. */
static void trace_corners(mesh_source *m) {
    if (m->corners) return;
    const fbx_record *record = m->object->record;
    fbx_numbers points = fbx_array(record, "PolygonVertexIndex");
    fbx_numbers materials = fbx_array(fbx_child(record, "LayerElementMaterial"), "Materials");
    const part *parts = m->g->parts.items;
    size_t *filled = NEW(size_t, m->g->parts.count), p = part_of(m, materials, 0);
    m->point_count = fbx_value_at(fbx_child(record, "Vertices"), 0)->count / 3;
    m->corners = NEW(corner *, m->g->parts.count);
    for (size_t i = 0; i < m->g->parts.count; i++)
        m->corners[i] = NEW(corner, parts[i].vertex_count);
    for (uint32_t i = 0, polygon = 0; i < points.count; i++) {
        double point = points.items[i] < 0 ? -1 - points.items[i] : points.items[i];
        if (!(point >= 0 && point < (double)m->point_count) || filled[p] == parts[p].vertex_count)
            refuse_mesh(m, "its polygons do not fit its vertices");
        m->corners[p][filled[p]++] = (corner){i, (uint32_t)point, polygon};
        if (points.items[i] < 0) p = part_of(m, materials, ++polygon);
    }
    dio_free(points.items);
    dio_free(materials.items);
}

static void restore_far_positions(mesh_source *m) {
    dio_point origin = geometry_origin_for(geometry_measure(m->g));
    if (is_zero(origin)) return;
    trace_corners(m);
    m->g->origin = origin;
    fbx_numbers positions = fbx_array(m->object->record, "Vertices");
    for (size_t p = 0; p < m->g->parts.count; p++) {
        const part *each = &m->g->parts.items[p];
        for (size_t v = 0; v < each->vertex_count; v++)
            each->positions[v] =
                narrow(minus(point_from(positions.items + 3 * m->corners[p][v].point), origin));
    }
}

typedef struct layer_form {
    const char *element, *values, *indices;
    size_t width;
} layer_form;

static size_t entry_of(const char *mapping, corner c) {
    if (same_text(mapping, "ByPolygonVertex")) return c.number;
    if (same_text(mapping, "ByPolygon")) return c.polygon;
    return same_text(mapping, "AllSame") ? 0 : c.point;
}

/* An array for each part. Null if the layer is absent or too short, as some exporters leave it. */
static float **read_layer(mesh_source *m, const layer_form *form) {
    const fbx_record *layer = fbx_child(m->object->record, form->element);
    const char *mapping = fbx_text(fbx_child(layer, "MappingInformationType"), 0);
    fbx_numbers values = fbx_array(layer, form->values), indices = {0};
    if (values.count == 0) return NULL;
    if (!same_text(fbx_text(fbx_child(layer, "ReferenceInformationType"), 0), "Direct"))
        indices = fbx_array(layer, form->indices);
    trace_corners(m);
    float **arrays = NEW(float *, m->g->parts.count);
    size_t count = values.count / form->width;
    for (size_t p = 0; p < m->g->parts.count; p++) {
        size_t vertex_count = m->g->parts.items[p].vertex_count;
        arrays[p] = NEW(float, form->width *vertex_count);
        for (size_t v = 0; v < vertex_count; v++) {
            size_t entry = entry_of(mapping, m->corners[p][v]);
            double index = entry < indices.count ? fmax(indices.items[entry], 0) : (double)entry;
            if (index >= (double)count) return NULL;
            for (size_t c = 0; c < form->width; c++)
                arrays[p][v * form->width + c] =
                    (float)values.items[(size_t)index * form->width + c];
        }
    }
    return arrays;
}

static void restore_layers(mesh_source *m) {
    static const layer_form normal_form = {"LayerElementNormal", "Normals", "NormalsIndex", 3},
                            color_form = {"LayerElementColor", "Colors", "ColorIndex", 4},
                            uv_form = {"LayerElementUV", "UV", "UVIndex", 2};
    const part *first = m->g->parts.items;
    float **normals = first->normals ? NULL : read_layer(m, &normal_form);
    float **colors = first->colors ? NULL : read_layer(m, &color_form);
    float **uvs = first->uvs[0] ? NULL : read_layer(m, &uv_form);
    for (size_t p = 0; p < m->g->parts.count; p++) {
        part *each = &m->g->parts.items[p];
        if (normals) each->normals = (dio_vec3 *)normals[p];
        if (colors) each->colors = (dio_rgba *)colors[p];
        if (uvs) each->uvs[0] = (dio_vec2 *)uvs[p];
        for (size_t v = 0; uvs && v < each->vertex_count; v++)
            each->uvs[0][v] = bare_mesh_uv(each->uvs[0][v].x, each->uvs[0][v].y);
    }
}

/* A shape lists only the points that it moves. Null if it has no such offsets, or only zeros. */
static dio_vec3 *offsets_of_points(const mesh_source *m, const fbx_object *shape,
                                   const char *name) {
    fbx_numbers points = fbx_array(shape->record, "Indexes"),
                offsets = fbx_array(shape->record, name);
    dio_vec3 *of_points = NULL;
    for (size_t i = 0; i < MIN(points.count, offsets.count / 3); i++) {
        dio_point offset = point_from(offsets.items + 3 * i);
        if (!(points.items[i] >= 0 && points.items[i] < (double)m->point_count))
            refuse_mesh(m, "a shape moves a vertex that it lacks");
        if (is_zero(offset)) continue;
        if (!of_points) of_points = NEW(dio_vec3, m->point_count);
        of_points[(size_t)points.items[i]] = narrow(offset);
    }
    dio_free(points.items);
    dio_free(offsets.items);
    return of_points;
}

static dio_vec3 *offsets_of_vertices(const mesh_source *m, size_t p, const dio_vec3 *of_points) {
    size_t count = m->g->parts.items[p].vertex_count;
    dio_vec3 *offsets = NEW(dio_vec3, count);
    for (size_t v = 0; of_points && v < count; v++) offsets[v] = of_points[m->corners[p][v].point];
    return offsets;
}

static void add_shape(mesh_source *m, const fbx_object *shape) {
    trace_corners(m);
    dio_vec3 *positions = offsets_of_points(m, shape, "Vertices");
    dio_vec3 *normals = offsets_of_points(m, shape, "Normals");
    for (size_t p = 0; p < m->g->parts.count; p++)
        part_add_target(m->im, &m->g->parts.items[p], offsets_of_vertices(m, p, positions),
                        normals ? offsets_of_vertices(m, p, normals) : NULL);
    dio_free(positions);
    dio_free(normals);
}

/* A channel may pass through in-between shapes, each of which is whole at a stated percentage. */
static void add_channel(mesh_source *m, fbx_object *channel) {
    const double whole = 100;
    if (!channel->made) channel->made = NEW(double, 1);
    double stated = fbx_value_at(fbx_child(channel->record, "DeformPercent"), 0)->number;
    *(double *)channel->made = fbx_own_property(channel, "DeformPercent")
                                   ? fbx_number(channel, "DeformPercent", 0)
                                   : stated;
    fbx_numbers peaks = fbx_array(channel->record, "FullWeights");
    size_t count = 0, i = 0;
    FOR_EACH_LINK (link, channel->parts) count += fbx_is(link->object, "Geometry", "Shape");
    double low = 0;
    FOR_EACH_LINK (link, channel->parts) {
        if (!fbx_is(link->object, "Geometry", "Shape")) continue;
        double peak = count > 1 && i < peaks.count && peaks.items[i] > low
                          ? peaks.items[i]
                          : low + (whole - low) / (double)(count - i);
        const char *name = ++i == count && channel->name[0] ? channel->name : link->object->name;
        if (i > 1) m->g->morphs.items[m->g->morphs.count - 1].high = peak;
        PUSH(&m->g->morphs, ((morph){name, channel->made, low, peak, peak, i > 1}));
        add_shape(m, link->object);
        low = peak;
    }
}

void fbx_complete_geometry(import *im, const fbx_object *object, geometry *g, const double *slots) {
    mesh_source m = {im, object, g, slots};
    if (!fbx_part(object, "Deformer", "Skin", NULL)) restore_far_positions(&m);
    restore_layers(&m);
    FOR_EACH_LINK (deformer, object->parts)
        FOR_EACH_LINK (link, deformer->object->parts)
            if (fbx_is(link->object, "Deformer", "BlendShapeChannel"))
                add_channel(&m, link->object);
}
