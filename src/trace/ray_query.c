#include "trace/ray_query.h"

view_camera view_camera_of(const dio_view_desc *desc, const dio_lens *lens) {
    return (view_camera){desc,
                         *lens,
                         {widen(lens->right), times(widen(lens->up), -1), widen(lens->forward)},
                         section_planes_of(&desc->section)};
}

/* Field by field, since clearing all the fragments would cost more than many a search. */
void query_along(ray_query *p, replica *scene, ray line, double reach) {
    p->scene = scene;
    p->view = p->styled_by = NULL;
    p->counts_faces = p->has_sought_cap = false;
    p->world = 0;
    p->layers = UINT32_MAX;
    p->line = line;
    p->steps[0] = p->steps[1] = (ray){0};
    p->path = (beam){line};
    p->sample = (pixel_sample){0};
    p->near_clip = 0;
    p->far_clip = reach;
    p->least_opacity = NEGLIGIBLE;
    p->picking = p->casters_only = p->back_faces = false;
    p->ignored_count = p->passed.order.id = 0;
}

static ray moved_by(ray line, const ray steps[2], double x, double y) {
    return (ray){
        step_along(step_along(line.origin, steps[0].origin, x), steps[1].origin, y),
        step_along(step_along(line.direction, steps[0].direction, x), steps[1].direction, y)};
}

void query_through(ray_query *p, replica *scene, const view_camera *view, pixel_sample sample,
                   dio_vec2 offset) {
    const dio_lens *lens = &view->lens;
    double pixel = 1.0 / fminf(lens->focal.x, lens->focal.y);
    query_along(p, scene, (ray){lens->eye, view->axes[2]}, lens->far_clip);
    p->view = p->styled_by = view;
    p->world = lens->world;
    p->layers = lens->layers;
    p->sample = sample;
    p->near_clip = lens->near_clip;
    for (int i = 0; i < 2; i++)
        *(lens->orthographic ? &p->steps[i].origin : &p->steps[i].direction) =
            times(view->axes[i], 1.0 / (i == 0 ? lens->focal.x : lens->focal.y));
    p->x = sample.x + 0.5 + offset.x - view->desc->width / 2.0 - lens->principal.x;
    p->y = sample.y + 0.5 + offset.y - view->desc->height / 2.0 - lens->principal.y;
    p->line = moved_by(p->line, p->steps, p->x, p->y);
    /* To the right and, by less, down: this is the top-left rule of rasterisers. */
    p->path =
        (beam){moved_by(p->line, p->steps, 1.0 / 1024, 1.0 / 8192), lens->orthographic ? pixel : 0,
               times(view->axes[2], lens->orthographic ? 0 : pixel)};
}

static bool is_before(sort_key a, sort_key b) {
    if (a.depth != b.depth) return a.depth < b.depth;
    return a.id != b.id ? a.id > b.id : a.primitive > b.primitive;
}

double slack_at(const ray_query *p, double depth) {
    return 1e-6 * fabs(depth) + (p->view ? meters_per_pixel(p->view, depth) / 8 : 0);
}

static bool is_same_spot(const fragment *a, const fragment *b) {
    return a->order.id == b->order.id && a->on_edge && b->on_edge &&
           fabs(a->depth - b->depth) <= 1e-5 * fabs(a->depth);
}

static bool is_closed(const ray_query *p) {
    return p->count == p->wanted || (p->count > 0 && hides_all(&p->found[p->count - 1]));
}

bool query_wants(const ray_query *p, const fragment *met) {
    if (!(met->depth >= p->near_clip && met->depth <= p->far_clip)) return false;
    if (p->passed.order.id &&
        (!is_before(p->passed.order, met->order) || is_same_spot(met, &p->passed)))
        return false;
    for (uint32_t i = 0; met->on_edge && i < p->count; i++)
        if (is_same_spot(met, &p->found[i])) return false;
    return !is_closed(p) || is_before(met->order, p->found[p->count - 1].order);
}

bool query_offer(ray_query *p, const fragment *met) {
    if (met->color.a < p->least_opacity || (p->wanted == 1 && met->additive)) return false;
    uint32_t at = MIN(p->count, p->wanted - 1);
    p->count = at + 1;
    for (; at > 0 && is_before(met->order, p->found[at - 1].order); at--)
        p->found[at] = p->found[at - 1];
    p->found[at] = *met;
    if (hides_all(met)) p->count = at + 1;
    if (!is_closed(p)) return false;
    double last = p->found[p->count - 1].order.depth;
    p->to = last + slack_at(p, last);
    return at + 1 == p->count;
}

dio_vec3 fragment_normal(const ray_query *p, const fragment *met) {
    dio_point normal = length_of(met->normal) > 0 ? met->normal : p->line.direction;
    return narrow(unit(times(normal, dot(normal, p->line.direction) > 0 ? -1 : 1)));
}
