#include "trace/queries.h"

#include "base/parallel.h"
#include "trace/search.h"
#include "trace/surface.h"

enum { RAYS_PER_JOB = 512 };

static bool find_first(ray_query *p, float opacity) {
    p->picking = true;
    p->least_opacity = opacity;
    return query_search(p, 1);
}

static bool find_at(ray_query *p, replica *scene, const view_camera *view, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= (int32_t)view->desc->width || y >= (int32_t)view->desc->height)
        return false;
    query_through(p, scene, view, centre_sample(view->desc, x, y), (dio_vec2){0});
    return find_first(p, view->desc->pick_opacity);
}

static dio_pixel_owner owner_found(const ray_query *p) {
    uint32_t id = p->found[0].order.id, index = id & ~DIO_ID_BILLBOARD;
    return (dio_pixel_owner){id, id == index ? p->scene->objects.items[index].record.generation
                                             : p->scene->billboards.items[index].record.generation};
}

static bool scalar_found(const ray_query *p, float *out) {
    const fragment *met = &p->found[0];
    surface_point at = surface_of(p->scene, &p->scene->objects.items[met->order.id].record);
    surface_choose(&at, met->order.primitive);
    at.weights = met->weights;
    return surface_scalar(&at, met->on_cap, out);
}

static dio_pick pick_found(const ray_query *p) {
    const fragment *met = &p->found[0];
    dio_pixel_owner owner = owner_found(p);
    dio_pick pick = {true,
                     .triangle = met->order.primitive,
                     .position = ray_at(p->line, met->depth),
                     .normal = fragment_normal(p, met),
                     .depth = (float)met->depth,
                     .x = (int32_t)p->sample.x,
                     .y = (int32_t)p->sample.y,
                     .on_cap = met->on_cap};
    if (owner.id & DIO_ID_BILLBOARD)
        pick.billboard = (dio_billboard){owner.id & ~DIO_ID_BILLBOARD, owner.generation};
    else
        pick.object = (dio_object){owner.id, owner.generation};
    pick.has_scalar = p->view && !dio_is_null(pick.object) && scalar_found(p, &pick.scalar);
    return pick;
}

/* Without `only`, the frontmost fragment within the radius. With it, that thing's closest one. */
static sort_key search_disc(replica *scene, const view_camera *view, const dio_pick_desc *desc,
                            uint32_t only, dio_pick *out) {
    int32_t radius = (int32_t)desc->radius, side = 2 * radius + 1, best_distance = INT32_MAX;
    sort_key best = {INFINITY};
    for (int32_t i = 0; i < side * side; i++) {
        int32_t x = i % side - radius, y = i / side - radius, distance = x * x + y * y;
        ray_query p;
        if (distance > radius * radius || !find_at(&p, scene, view, desc->x + x, desc->y + y))
            continue;
        sort_key met = {only ? 0 : (float)p.found[0].depth, p.found[0].order.id};
        bool better =
            met.depth < best.depth || (met.depth == best.depth && distance < best_distance);
        if (!better || (only && met.id != only)) continue;
        best = met;
        best_distance = distance;
        *out = pick_found(&p);
    }
    return best;
}

dio_pick trace_pick(replica *scene, const traced_view *view, const dio_pick_desc *desc) {
    view_camera seen = view_camera_of(&view->base.desc, &view->lens);
    dio_pick pick = {0};
    sort_key frontmost = search_disc(scene, &seen, desc, 0, &pick);
    if (pick.hit && desc->radius > 0) search_disc(scene, &seen, desc, frontmost.id, &pick);
    return pick;
}

typedef struct owner_job {
    replica *scene;
    view_camera view;
    dio_pixel_box box;
    dio_pixel_owner *out;
} owner_job;

static void find_owners(void *context, size_t begin, size_t end) {
    const owner_job *job = context;
    for (size_t i = begin; i < end; i++) {
        int32_t x = job->box.x + (int32_t)(i % job->box.width),
                y = job->box.y + (int32_t)(i / job->box.width);
        ray_query p;
        job->out[i] =
            find_at(&p, job->scene, &job->view, x, y) ? owner_found(&p) : (dio_pixel_owner){0};
    }
}

void trace_owners(replica *scene, const traced_view *view, dio_pixel_box box,
                  dio_pixel_owner *out) {
    parallel_for((size_t)box.width * box.height, RAYS_PER_JOB, find_owners,
                 &(owner_job){scene, view_camera_of(&view->base.desc, &view->lens), box, out});
}

typedef struct cast_job {
    replica *scene;
    const dio_ray *rays;
    dio_cast_desc desc;
    dio_ray_hit *hits;
} cast_job;

static dio_ray_hit cast_ray(const cast_job *job, const dio_ray *given) {
    ray_query p;
    query_along(&p, job->scene, (ray){given->origin, unit(widen(given->direction))},
                given->reach > 0 ? given->reach : INFINITY);
    p.world = job->desc.world;
    if (job->desc.layers) p.layers = job->desc.layers;
    p.back_faces = job->desc.back_faces;
    p.ignored = job->desc.ignore;
    p.ignored_count = job->desc.ignore_count;
    if (!find_first(&p, job->desc.opacity)) return (dio_ray_hit){0};
    dio_pick met = pick_found(&p);
    return (dio_ray_hit){true, met.object, met.triangle, met.depth, met.position, met.normal};
}

static void cast_rays(void *context, size_t begin, size_t end) {
    const cast_job *job = context;
    for (size_t i = begin; i < end; i++) job->hits[i] = cast_ray(job, &job->rays[i]);
}

void trace_rays(replica *scene, size_t count, const dio_ray *rays, dio_cast_desc desc,
                dio_ray_hit *hits) {
    if (desc.opacity == 0) desc.opacity = 0.5f;
    parallel_for(count, RAYS_PER_JOB, cast_rays, &(cast_job){scene, rays, desc, hits});
}
