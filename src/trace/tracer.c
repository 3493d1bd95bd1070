/* The engine as engine_interface.h sees it. Every call finishes its work before it returns. */
#include "system/clock.h"
#include "trace/compose.h"
#include "trace/queries.h"
#include "trace/refresh.h"

#include <diorama/memory.h>

typedef struct tracer {
    dio_engine *engine;
    replica scene;
    path_tracer *paths; /* or null */
    bool lost;          /* memory ran out part way through a change, so the scene was dropped */
    dio_pick picks[DIO_MAX_PENDING_PICKS];
} tracer;

static bool out_of_memory(tracer *self) {
    return dio_engine_fail(self->engine, DIO_ERROR_MEMORY, "trace: out of memory%s",
                           self->lost ? "; apply a snapshot to continue" : "");
}

static bool lose_scene(tracer *self) {
    replica_clear(&self->scene);
    self->lost = true;
    return out_of_memory(self);
}

static bool start_tracing(tracer *self) {
    return (!self->lost && replica_refresh(&self->scene)) || lose_scene(self);
}

static bool finish_tracing(tracer *self) {
    return !atomic_exchange(&self->scene.short_of_memory, false) || out_of_memory(self);
}

static void destroy(void *state) {
    tracer *self = state;
    replica_clear(&self->scene);
    path_tracer_destroy(self->paths);
    embree->close(self->scene.device);
    dio_free(self);
}

static bool apply(void *state, const dio_packet *packet) {
    tracer *self = state;
    if (packet->base == 0) self->lost = false;
    return (!self->lost && replica_apply(&self->scene, packet)) || lose_scene(self);
}

static bool check_no_shaders(const tracer *self, const dio_view_desc *desc) {
    bool has_any = self->scene.shader_users > 0;
    for (size_t i = 0; i < DIO_MAX_EFFECTS; i++) has_any |= !dio_is_null(desc->effects[i]);
    return !has_any ||
           dio_engine_fail(self->engine, DIO_ERROR_UNSUPPORTED,
                           "the ray-traced engine cannot run shaders, and a material, a "
                           "sprite or the view has one");
}

static bool check_no_edges(const tracer *self, const dio_view_desc *desc) {
    return (desc->edges.kind == DIO_EDGES_NONE && desc->mode != DIO_MODE_DRAWING) ||
           dio_engine_fail(self->engine, DIO_ERROR_UNSUPPORTED,
                           "the ray-traced engine cannot draw edges, and the view has them");
}

static bool draw(void *state, dio_view_state *base, const dio_lens *lens) {
    tracer *self = state;
    traced_view *view = (traced_view *)base;
    size_t count = (size_t)base->desc.width * base->desc.height;
    double started = clock_seconds();
    if (!check_no_shaders(self, &base->desc) || !check_no_edges(self, &base->desc) ||
        !start_tracing(self))
        return false;
    if (!ARRAY_RESERVE(&view->pixels, count) ||
        (self->paths && !path_tracer_prepare(self->paths, &self->scene)))
        return out_of_memory(self);
    view->pixels.count = count;
    view->lens = *lens;
    double refreshed = clock_seconds();
    trace_picture(&self->scene, self->paths, view);
    view->refresh_ms = 1000 * (refreshed - started);
    view->trace_ms = 1000 * (clock_seconds() - refreshed);
    return finish_tracing(self);
}

static bool has_insets(const dio_draw_call *draws, const dio_draw_call *base) {
    while (draws < base && draws->onto != base->view) draws++;
    return draws < base;
}

static bool draw_many(void *state, size_t count, const dio_draw_call *draws) {
    tracer *self = state;
    for (const dio_draw_call *each = draws; each < draws + count; each++) {
        if (!draw(self, each->view, &each->lens)) return false;
        for (size_t position = 0; has_insets(draws, each) && position < count; position++)
            for (const dio_draw_call *inset = draws; inset < each; inset++)
                if (inset->position == position && inset->onto == each->view) lay_over(inset);
        if (each->view->fills_target && !fill_target(&self->scene, (traced_view *)each->view))
            return out_of_memory(self);
    }
    return true;
}

static void release_view(void *state, dio_view_state *view) {
    (void)state;
    dio_free(((traced_view *)view)->pixels.items);
}

static bool read_picture(void *state, dio_view_state *base, dio_picture_kind kind, void *pixels) {
    (void)state;
    const traced_view *view = (traced_view *)base;
#define PART(member)                                                                               \
    { offsetof(traced_pixel, member), sizeof(((traced_pixel *)NULL)->member) }
    static const struct {
        size_t offset, size;
    } parts[] = {[DIO_PICTURE_COLOR] = PART(color),
                 [DIO_PICTURE_DEPTH] = PART(depth),
                 [DIO_PICTURE_IDS] = PART(id),
                 [DIO_PICTURE_NORMALS] = PART(normal),
                 [DIO_PICTURE_LINEAR] = PART(linear)};
    size_t size = parts[kind].size;
    for (size_t i = 0; i < view->pixels.count; i++)
        memcpy((char *)pixels + size * i, (const char *)&view->pixels.items[i] + parts[kind].offset,
               size);
    return true;
}

/* Nothing is culled, so all that is shown counts as drawn. */
static bool stats(void *state, dio_view_state *base, dio_stats *out) {
    const replica *scene = &((tracer *)state)->scene;
    const traced_view *view = (traced_view *)base;
    *out = (dio_stats){.pass_count = base->desc.time_passes ? 2 : 0,
                       .passes = {{"refresh", view->refresh_ms}, {"trace", view->trace_ms}}};
    for (size_t i = 0; i < scene->objects.count; i++) {
        uint32_t mesh = scene->objects.items[i].record.mesh;
        out->objects += mesh != 0;
        out->triangles_drawn += mesh ? scene->meshes.items[mesh].primitive_count : 0;
    }
    out->objects_in_view = out->objects_drawn = out->objects;
    for (size_t i = 0; i < scene->billboards.count; i++)
        out->billboards_drawn += scene->billboards.items[i].record.sprite != 0;
    return true;
}

static bool request_pick(void *state, dio_view_state *view, const dio_pick_desc *desc,
                         uint32_t slot) {
    tracer *self = state;
    if (!start_tracing(self)) return false;
    self->picks[slot] = trace_pick(&self->scene, (traced_view *)view, desc);
    return finish_tracing(self);
}

static bool collect_pick(void *state, uint32_t slot, bool wait, dio_pick *out) {
    (void)wait;
    *out = ((tracer *)state)->picks[slot];
    return true;
}

static bool read_owners(void *state, dio_view_state *view, dio_pixel_box box,
                        dio_pixel_owner *out) {
    tracer *self = state;
    if (!start_tracing(self)) return false;
    trace_owners(&self->scene, (traced_view *)view, box, out);
    return finish_tracing(self);
}

static const dio_engine_calls CALLS = {.view_size = sizeof(traced_view),
                                       .destroy = destroy,
                                       .apply = apply,
                                       .draw = draw,
                                       .release_view = release_view,
                                       .read = read_picture,
                                       .stats = stats,
                                       .request_pick = request_pick,
                                       .collect_pick = collect_pick,
                                       .read_owners = read_owners,
                                       .read_floats = read_picture,
                                       .draw_many = draw_many};

dio_engine *dio_trace_create(const dio_trace_desc *desc) {
    dio_trace_desc given = desc ? *desc : (dio_trace_desc){0};
    dio_error error = {DIO_ERROR_MEMORY, "trace: out of memory"};
    tracer *self = dio_calloc(1, sizeof *self);
    bool has_memory = self && (!given.path_tracing || (self->paths = path_tracer_create()));
    if (has_memory) self->scene.device = embree_open(&error);
    if (!has_memory || !self->scene.device) {
        if (self) path_tracer_destroy(self->paths);
        dio_free(self);
        if (given.on_error) given.on_error(&error, given.user);
        return NULL;
    }
    self->engine =
        dio_engine_create(&(dio_engine_desc){&CALLS, "Embree", self, given.on_error, given.user});
    if (self->engine) return self->engine;
    destroy(self);
    return NULL;
}

static const char *fault_of(const dio_ray *given) {
    double speed = length_of(widen(given->direction));
    if (!isfinite(length_of(given->origin)) || !isfinite(speed)) return "is not finite";
    if (speed == 0) return "has no direction";
    return given->reach >= 0 ? NULL : "has a reach that is negative or not a number";
}

bool dio_trace_cast(dio_engine *engine, size_t count, const dio_ray *rays,
                    const dio_cast_desc *desc, dio_ray_hit *hits) {
    tracer *self = dio_engine_state(engine, &CALLS);
    if (!self) return false;
    dio_cast_desc given = desc ? *desc : (dio_cast_desc){0};
    if (count > 0 && (!rays || !hits))
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "cast: the rays or the hits are null");
    if (given.ignore_count > 0 && !given.ignore)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "cast: the objects to ignore are null");
    if (!(given.opacity >= 0 && given.opacity <= 1))
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "cast: opacity is %g, not from 0 to 1",
                               given.opacity);
    for (size_t i = 0; i < count; i++) {
        const char *fault = fault_of(&rays[i]);
        if (fault) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "cast: ray %zu %s", i, fault);
    }
    if (!start_tracing(self)) return false;
    trace_rays(&self->scene, count, rays, given, hits);
    return finish_tracing(self);
}
