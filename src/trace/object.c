#include "trace/object.h"

#include "trace/cut.h"
#include "trace/shape.h"
#include "trace/surface.h"

typedef struct intersection {
    ray_query *p;
    uint32_t index;
    const shape *geometry;
    surface_point at;
    transform world_from_object;
    dio_point inverse[3];
    bool reversed; /* a mirror has been applied to the shape itself */
    bool is_cuttable, shows_backs;
    ray line;                     /* the query's, in the shape's space, with the same t */
    double start, depth_per_unit; /* of Embree's ray */
} intersection;

static ray in_shape_space(const intersection *m, ray line) {
    return (ray){dots(m->inverse, minus(line.origin, m->world_from_object.origin)),
                 dots(m->inverse, line.direction)};
}

static dio_point corner_of(const intersection *m, int corner) {
    return widen(m->geometry->positions[m->at.vertices[corner]]);
}

/* Embree only says which triangle. Where on it is worked out again, in doubles, unless the triangle
 * is so nearly edge on that the query's own line misses it. Returns the depth. */
static double locate(intersection *m, embree_hit hit, const dio_point sides[2]) {
    dio_point axes[3] = {sides[0], sides[1], times(m->line.direction, -1)}, solver[3];
    invert_axes(axes, solver);
    dio_point spot = dots(solver, minus(m->line.origin, corner_of(m, 0)));
    bool near_enough = fabs(spot.x - hit.u) + fabs(spot.y - hit.v) < 0.05;
    if (!near_enough) spot = (dio_point){hit.u, hit.v, m->start + hit.distance * m->depth_per_unit};
    m->at.weights = (dio_point){1 - spot.x - spot.y, spot.x, spot.y};
    for (int i = 0; i < 2; i++) {
        dio_point change = near_enough
                               ? dots(solver, dots(m->inverse, ray_at(m->p->steps[i], spot.z)))
                               : (dio_point){0};
        m->at.derivatives[i] = (dio_point){-change.x - change.y, change.x, change.y};
    }
    return spot.z;
}

static bool is_cut_at(const intersection *m, dio_point position, double depth) {
    return m->is_cuttable && !m->p->counts_faces && is_cut_away(m->p, position, depth);
}

static bool intersect_triangle(void *context, embree_hit hit) {
    intersection *m = context;
    surface_choose(&m->at, hit.triangle);
    dio_point first = corner_of(m, 0);
    dio_point sides[2] = {minus(corner_of(m, 1), first), minus(corner_of(m, 2), first)};
    dio_point normal = cross(sides[0], sides[1]);
    bool front = (dot(normal, m->line.direction) < 0) != m->reversed;
    if (!front && !m->shows_backs) return false;
    double depth = locate(m, hit, sides);
    fragment met = {{(float)depth, m->index, hit.triangle},
                    depth,
                    .normal = combined(m->inverse, times(normal, m->reversed ? -1 : 1)),
                    .weights = m->at.weights,
                    .on_edge = fminf(fminf(hit.u, hit.v), 1 - hit.u - hit.v) < 1e-5f};
    /* Where two parts touch, the ray leaves one before it enters the other. */
    if (m->p->counts_faces && !front)
        met.order.depth = (float)(depth - 4 * cutting_margin(m->p, depth));
    if (!query_wants(m->p, &met) || is_cut_at(m, ray_at(m->p->line, depth), depth)) return false;
    met.color = m->p->counts_faces ? (dio_rgba){.a = 0.5f} : surface_color(m->p, &m->at);
    return query_offer(m->p, &met);
}

/* Embree's ray starts just short of the object, so that its floats are spent on that alone. */
static void intersect_triangles(intersection *m, double entry) {
    ray path = in_shape_space(m, m->p->path.line);
    m->line = in_shape_space(m, m->p->line);
    m->depth_per_unit = 1 / length_of(path.direction);
    double margin =
        1e-4 * length_of(ray_at(path, entry)) + 1e-4 * length_of(box_size(m->at.mesh->box));
    m->start = entry - margin * m->depth_per_unit;
    double reach = (m->p->to - m->start) / m->depth_per_unit + margin;
    embree->trace(m->geometry->triangles, narrow(ray_at(path, m->start)),
                  narrow(times(path.direction, m->depth_per_unit)), (float)fmin(reach, 1e30),
                  intersect_triangle, m);
}

/* Right of the query's pixel, down from it, and ahead, in metres. */
static dio_point in_query_space(const intersection *m, int corner) {
    const ray_query *p = m->p;
    dio_point from_eye = plus(minus(m->world_from_object.origin, p->view->lens.eye),
                              combined(m->world_from_object.axes, corner_of(m, corner)));
    dio_point seen = dots(p->view->axes, from_eye);
    return step_along(seen, (dio_point){p->x * pixel_width(p->view), p->y},
                      -meters_per_pixel(p->view, seen.z));
}

static dio_point in_pixels(const view_camera *view, dio_point seen) {
    return times((dio_point){seen.x / pixel_width(view), seen.y},
                 1 / meters_per_pixel(view, seen.z));
}

/* Returns how much of the pixel a line covers, and sets how far along it that is. */
static double line_coverage(const ray_query *p, dio_point a, dio_point b, double width,
                            double *share) {
    double cut = (p->near_clip - a.z) / (b.z - a.z);
    double first = a.z < p->near_clip ? cut : 0, last = b.z < p->near_clip ? cut : 1;
    dio_point from = step_along(a, minus(b, a), first), to = step_along(a, minus(b, a), last);
    dio_point start = in_pixels(p->view, from), along = minus(in_pixels(p->view, to), start);
    double on_screen = clamped(-dot(start, along) / dot(along, along), 0, 1);
    double early = (1 - on_screen) / meters_per_pixel(p->view, from.z),
           late = on_screen / meters_per_pixel(p->view, to.z);
    *share = first + (last - first) * late / (early + late);
    double reach = fmax(width, 1) / 2 + 0.5;
    return fmin(reach - length_of(step_along(start, along, on_screen)), 1) * fmin(width, 1);
}

static double point_coverage(const ray_query *p, dio_point seen, double size) {
    dio_point spot = in_pixels(p->view, seen);
    return (floor(spot.x + 0.5) == 0 && floor(spot.y + 0.5) == 0) || length_of(spot) < size / 2;
}

static double stroke_width(const intersection *m) {
    const dio_material_desc *own = m->at.material;
    const dio_view_desc *view = m->p->view->desc;
    if (m->at.mesh->corners == 1)
        return fmax(own->point_size > 0 ? own->point_size : view->point_size, 1);
    return own->line_width > 0 ? own->line_width : view->line_width;
}

static void intersect_stroke(intersection *m, uint32_t primitive) {
    ray_query *p = m->p;
    surface_choose(&m->at, primitive);
    dio_point a = in_query_space(m, 0), b = in_query_space(m, 1);
    if (MAX(a.z, b.z) < p->near_clip) return;
    double share = 0, width = stroke_width(m);
    double coverage = m->at.mesh->corners == 1 ? point_coverage(p, a, width)
                                               : line_coverage(p, a, b, width, &share);
    double depth = fmax(a.z + (b.z - a.z) * share, p->near_clip);
    /* Nearer by its width, so that a surface that it lies on does not cut it. */
    fragment met = {
        {(float)(depth - fmax(width, 1) * meters_per_pixel(p->view, depth)), m->index, primitive},
        depth,
        .weights = {1 - share, share}};
    dio_point local = step_along(corner_of(m, 0), minus(corner_of(m, 1), corner_of(m, 0)), share);
    if (!(coverage > 0) || !query_wants(p, &met) ||
        is_cut_at(m, transformed(&m->world_from_object, local), depth))
        return;
    m->at.weights = met.weights;
    met.color = surface_color(p, &m->at);
    met.color.a *= (float)coverage;
    query_offer(p, &met);
}

static void intersect_strokes(intersection *m) {
    beam given = beam_widened(m->p->path, fmax(stroke_width(m), 1));
    double stretch =
        fmax(fmax(length_of(m->inverse[0]), length_of(m->inverse[1])), length_of(m->inverse[2]));
    beam path = {in_shape_space(m, given.line), given.width * stretch,
                 times(dots(m->world_from_object.axes, given.widening), stretch)};
    tree_walk walk;
    tree_walk_start(&walk, &m->geometry->strokes, &path, m->p->from);
    double entry;
    for (const tree_box *leaf; (leaf = tree_walk_next(&walk, m->p->to, &entry));)
        intersect_stroke(m, leaf->item);
}

void query_object(ray_query *p, uint32_t index, double entry) {
    stored_object *object = &p->scene->objects.items[index];
    if (!query_sees(p, object->record.world, object->record.layers)) return;
    intersection m = {p, index, .at = surface_of(p->scene, &object->record),
                      .world_from_object = world_from_shape(object),
                      .reversed = object->flat && volume_of(object->world_from_object.axes) < 0};
    bool has_faces = m.at.mesh->corners == 3;
    if ((p->picking && !surface_is_pickable(&m.at)) || (!has_faces && !p->view)) return;
    if (p->casters_only && !surface_casts_shadows(&m.at)) return;
    m.is_cuttable = query_cuts_layers(p, object->record.layers);
    if (p->counts_faces &&
        !(m.is_cuttable && has_faces && !m.at.mesh->is_terrain && surface_is_opaque(&m.at)))
        return;
    bool is_hollow = query_cuts(p) && p->styled_by->desc->section.no_caps && m.at.mesh->is_solid &&
                     surface_is_opaque(&m.at);
    m.shows_backs = m.at.material->double_sided || p->back_faces || is_hollow;
    m.geometry = shape_of(p->scene, object);
    if (!m.geometry) return;
    invert_axes(m.world_from_object.axes, m.inverse);
    if (has_faces)
        intersect_triangles(&m, entry);
    else
        intersect_strokes(&m);
}
