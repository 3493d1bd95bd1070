#include "importer/geometry.h"

#include "assets/scan/bare_mesh.h"
#include "assets/scan/vertex_colors.h"
#include "importer/skins.h"

double morph_weight(const morph *m) {
    double value = *m->value;
    if (m->high > m->peak && value > m->peak)
        return fmax((m->high - value) / (m->high - m->peak), 0);
    double rise = (value - m->low) / (m->peak - m->low);
    return m->follows_another ? fmax(rise, 0) : rise;
}

void bounds_include(dio_bounds *bounds, dio_point point) {
    dio_point min = bounds->min, max = bounds->max;
    bounds->min = (dio_point){MIN(point.x, min.x), MIN(point.y, min.y), MIN(point.z, min.z)};
    bounds->max = (dio_point){MAX(point.x, max.x), MAX(point.y, max.y), MAX(point.z, max.z)};
}

dio_point geometry_origin_for(dio_bounds bounds) {
    const double sizes_away = 16;
    dio_point middle = times(plus(bounds.min, bounds.max), 0.5);
    double distance = length_of(middle), size = length_of(minus(bounds.max, bounds.min));
    if (!(distance >= FAR_OUT && distance > sizes_away * size)) return (dio_point){0};
    return (dio_point){round(middle.x), round(middle.y), round(middle.z)};
}

dio_bounds geometry_measure(const geometry *g) {
    dio_bounds bounds = EMPTY_BOUNDS;
    for (const part *p = g->parts.items; p < g->parts.items + g->parts.count; p++)
        for (size_t v = 0; v < p->vertex_count; v++)
            bounds_include(&bounds, widen(p->positions[v]));
    return bounds;
}

void part_add_target(import *im, part *p, const dio_vec3 *positions, const dio_vec3 *normals) {
    draft *d = im->draft;
    size_t count = p->vertex_count;
    PUSH(&p->targets, OBJECT(d, named("POSITION", draft_float_accessor(d, positions, count, 3)),
                             named("NORMAL", draft_float_accessor(d, normals, count, 3))));
}

static void finish_part(draft *d, part *p) {
    size_t count = p->vertex_count;
    if (p->colors) vertex_colors_normalize(p->colors, count, 1);
    PUSH(&p->attributes, named("POSITION", draft_float_accessor(d, p->positions, count, 3)));
    PUSH(&p->attributes, named("NORMAL", draft_float_accessor(d, p->normals, count, 3)));
    PUSH(&p->attributes, named("COLOR_0", draft_float_accessor(d, p->colors, count, 4)));
    for (size_t i = 0; i < COUNT_OF(p->indices); i++)
        p->index_accessors[i] = draft_index_accessor(d, p->indices[i].items, p->indices[i].count);
}

void geometry_finish(import *im, geometry *g) {
    for (size_t i = 0; i < g->parts.count; i++) finish_part(im->draft, &g->parts.items[i]);
    skins_add_influences(im, g);
    g->bounds = geometry_measure(g);
}

static json describe_uvs(draft *d, part *p, size_t set) {
    if (set >= MAX_PART_UV_SETS) return ABSENT;
    if (is_absent(p->uv_accessors[set]))
        p->uv_accessors[set] = draft_float_accessor(d, p->uvs[set], p->vertex_count, 2);
    return p->uv_accessors[set];
}

static json describe_attributes(draft *d, part *p, const paint *with) {
    json members[ATTRIBUTE_COUNT] = {named("TEXCOORD_0", describe_uvs(d, p, with->uv_sets[0])),
                                     named("TEXCOORD_1", describe_uvs(d, p, with->uv_sets[1]))};
    memcpy(members + MAX_UV_SETS, p->attributes.items, p->attributes.count * sizeof(json));
    return draft_group(d, JSON_OBJECT, MAX_UV_SETS + p->attributes.count, members);
}

/* A part may mix triangles, lines and points. One with no faces is a cloud of points. */
static size_t describe_primitives(import *im, part *p, const paint *with, json *out) {
    static const primitive_mode modes[] = {MODE_POINTS, MODE_LINES, MODE_TRIANGLES};
    json attributes = describe_attributes(im->draft, p, with);
    json surface = with->material ? with->material->number : material_plain(im, p->colors != NULL);
    size_t count = 0;
    for (size_t i = COUNT_OF(modes); i-- > 0;)
        if (p->indices[i].count > 0 || (modes[i] == MODE_POINTS && count == 0))
            out[count++] =
                OBJECT(im->draft, named("attributes", attributes),
                       named("indices", p->index_accessors[i]), named("mode", number(modes[i])),
                       named("material", surface), named("targets", LIST(im, p->targets)));
    return count;
}

static json describe_mesh(import *im, geometry *g, const paint *paints) {
    draft *d = im->draft;
    json *primitives = NEW(json, 3 * g->parts.count), *weights, *names;
    size_t count = 0;
    for (size_t i = 0; i < g->parts.count; i++)
        count += describe_primitives(im, &g->parts.items[i], &paints[i], primitives + count);
    json weight_list = draft_list(d, g->morphs.count, &weights);
    json name_list = draft_list(d, g->morphs.count, &names);
    for (size_t i = 0; i < MIN(weight_list.count, name_list.count); i++) {
        weights[i] = number(morph_weight(&g->morphs.items[i]));
        names[i] = string(g->morphs.items[i].name);
    }
    return draft_add(d, GLTF_MESHES,
                     OBJECT(d, named("name", string(g->name)), named("weights", weight_list),
                            named("primitives", draft_group(d, JSON_ARRAY, count, primitives)),
                            named("extras", OBJECT(d, named("targetNames", name_list)))));
}

node *geometry_attach(import *im, node *owner, matrix offset, geometry *g, const paint *paints) {
    if (!g->last_paints || !same_bytes(g->last_paints, paints, g->parts.count * sizeof *paints))
        g->last_mesh = describe_mesh(im, g, paints);
    g->last_paints = paints;
    node *holder = nodes_holder(im, owner, PRODUCT(offset, matrix_translation(g->origin)));
    holder->geometry = g;
    holder->mesh = g->last_mesh;
    return holder;
}
