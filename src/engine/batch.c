/* The batch calls. An engine with no batches of its own draws and reads the cameras one by one. */
#include "base/parallel.h"
#include "engine/engine.h"

#include <diorama/memory.h>

#include <stdatomic.h>

enum {
    OUTPUT_COUNT = 4,
    ALL_OUTPUTS = (1 << OUTPUT_COUNT) - 1,
    SLOTS = DIO_MAX_PENDING_BATCH_READS
};

_Static_assert(1 << DIO_PICTURE_IDS == DIO_OUTPUT_IDS &&
                   1 << DIO_PICTURE_NORMALS == DIO_OUTPUT_NORMALS,
               "outputs are numbered as pictures");

typedef struct host_arrays {
    ARRAY(char) of[OUTPUT_COUNT];
} host_arrays;

typedef struct batch_state {
    ARRAY(dio_lens) lenses;
    ARRAY(dio_intrinsics) intrinsics; /* of the first cameras */
    uint32_t oldest, pending;         /* of the requests, which take the slots in turn */
    uint32_t camera_counts[SLOTS];
    host_arrays arrays[SLOTS + 1]; /* if drawn one by one: each request's, then the last draw's */
} batch_state;

void batch_state_free(batch_state *batch) {
    if (!batch) return;
    for (size_t i = 0; i < COUNT_OF(batch->arrays); i++)
        for (size_t kind = 0; kind < OUTPUT_COUNT; kind++)
            dio_free(batch->arrays[i].of[kind].items);
    dio_free(batch->lenses.items);
    dio_free(batch->intrinsics.items);
    dio_free(batch);
}

static view_slot *find_batch(dio_engine *engine, dio_batch batch) {
    return view_slot_find(engine, (dio_view){batch.index, batch.generation}, true);
}

dio_view_state *dio_engine_batch(dio_engine *engine, dio_batch batch) {
    const view_slot *slot = find_batch(engine, batch);
    return slot ? slot->view : NULL;
}

static bool out_of_memory(dio_engine *engine) {
    return dio_engine_fail(engine, DIO_ERROR_MEMORY, "batch: out of memory");
}

static const char *fault_of(const dio_batch_desc *desc) {
    const dio_view_desc *view = &desc->view;
    if (view->width == 0 || view->height == 0) return "its pictures have no size";
    if (desc->outputs > ALL_OUTPUTS) return "outputs is out of range";
    if (view->temporal || view->freeze_culling) return "it cannot be temporal or freeze culling";
    for (size_t i = 0; i < DIO_MAX_EFFECTS; i++)
        if (!dio_is_null(view->effects[i])) return "it cannot have effects";
    if (view->edges.kind != DIO_EDGES_NONE) return "it cannot have edges";
    if (view->auto_exposure > 0) return "it cannot have auto_exposure";
    if (view->mode != DIO_MODE_SHADED || view->grid || !dio_is_null(view->target))
        return "it cannot have a mode, a grid or a target";
    return NULL;
}

dio_batch dio_batch_create(dio_engine *engine, const dio_batch_desc *desc) {
    dio_batch_desc given = desc ? *desc : (dio_batch_desc){0};
    given.view.no_indirect_light = true; /* also where its cameras are drawn or recorded as views */
    if (!engine || !settle_view_desc(engine, "batch", &given.view, &given.view))
        return (dio_batch){0};
    const char *fault = fault_of(&given);
    if (fault)
        return (void)dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "batch: %s", fault),
               (dio_batch){0};
    given.view.no_lod |= !given.allow_lod;
    given.view.no_debug_shapes = true;
    given.view.keeps_normals = given.outputs & DIO_OUTPUT_NORMALS;
    batch_state *batch = dio_calloc(1, sizeof *batch);
    view_slot *slot = batch || out_of_memory(engine) ? view_slot_add(engine, &given.view) : NULL;
    if (!slot) return dio_free(batch), (dio_batch){0};
    slot->batch = batch;
    slot->view->outputs =
        given.outputs ? given.outputs : DIO_OUTPUT_COLOR | DIO_OUTPUT_DEPTH | DIO_OUTPUT_IDS;
    return (dio_batch){slot->view->id.index, slot->generation};
}

bool dio_batch_destroy(dio_engine *engine, dio_batch batch) {
    view_slot *slot = find_batch(engine, batch);
    if (slot) view_slot_remove(engine, slot);
    return slot != NULL;
}

dio_batch_output dio_batch_outputs(dio_engine *engine, dio_batch batch) {
    const dio_view_state *found = dio_engine_batch(engine, batch);
    return found ? found->outputs : 0;
}

bool dio_batch_set_intrinsics(dio_engine *engine, dio_batch batch, size_t count,
                              const dio_intrinsics *intrinsics) {
    const view_slot *slot = find_batch(engine, batch);
    if (!slot) return false;
    if (count > DIO_MAX_BATCH_CAMERAS || (count > 0 && !intrinsics))
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "batch %u: the intrinsics are null, or more than the limit of %u",
                               batch.index, DIO_MAX_BATCH_CAMERAS);
    for (size_t i = 0; i < count; i++)
        if (!intrinsics_are_valid(intrinsics[i]))
            return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                                   "batch %u: entry %zu: intrinsics is out of range or not finite",
                                   batch.index, i);
    if (!ARRAY_RESERVE(&slot->batch->intrinsics, count)) return out_of_memory(engine);
    parallel_copy(slot->batch->intrinsics.items, intrinsics, count * sizeof *intrinsics);
    slot->batch->intrinsics.count = count;
    return true;
}

static dio_intrinsics intrinsics_of(const view_slot *slot, size_t number) {
    const dio_intrinsics *own = slot->batch->intrinsics.items;
    return number < slot->batch->intrinsics.count && own[number].fx > 0
               ? own[number]
               : slot->view->desc.intrinsics;
}

typedef struct lens_job {
    const view_slot *slot;
    const dio_camera *cameras;
    atomic_bool failed;
} lens_job;

static bool make_lens(const lens_job *job, size_t number, dio_error *error) {
    return lens_from_camera(&job->cameras[number], &job->slot->view->desc,
                            intrinsics_of(job->slot, number),
                            &job->slot->batch->lenses.items[number], error);
}

static void make_lenses(void *context, size_t begin, size_t end) {
    lens_job *job = context;
    for (size_t i = begin; i < end; i++)
        if (!make_lens(job, i, NULL)) job->failed = true;
}

static bool take_cameras(dio_engine *engine, const view_slot *slot, size_t count,
                         const dio_camera *cameras) {
    enum { GRAIN = 128 };
    if (!ARRAY_RESERVE(&slot->batch->lenses, count)) return out_of_memory(engine);
    lens_job job = {slot, cameras};
    parallel_for_fine(count, GRAIN, make_lenses, &job);
    dio_error error;
    for (size_t i = 0; job.failed && i < count; i++)
        if (!make_lens(&job, i, &error))
            return dio_engine_fail(engine, error.code, "batch %u: entry %zu: %s",
                                   slot->view->id.index, i, error.message);
    return true;
}

static bool check_count(dio_engine *engine, const dio_view_state *batch, size_t count,
                        const dio_camera *cameras) {
    const dio_view_desc *desc = &batch->desc;
    if (count == 0 || !cameras)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "batch %u: there are no cameras",
                               batch->id.index);
    if (count > DIO_MAX_BATCH_CAMERAS)
        return dio_engine_fail(engine, DIO_ERROR_LIMIT,
                               "batch %u: %zu cameras are past the limit of %u", batch->id.index,
                               count, DIO_MAX_BATCH_CAMERAS);
    return (uint64_t)count * desc->width * desc->height <= DIO_MAX_BATCH_PIXELS ||
           dio_engine_fail(engine, DIO_ERROR_LIMIT,
                           "batch %u: %zu pictures of %ux%u are past the limit of %u pixels",
                           batch->id.index, count, desc->width, desc->height, DIO_MAX_BATCH_PIXELS);
}

/* Of one camera's. Zero if it is no output. */
static size_t picture_size(const dio_view_state *batch, dio_picture_kind kind) {
    size_t each = kind == DIO_PICTURE_NORMALS ? sizeof(dio_vec3) : sizeof(uint32_t);
    return batch->outputs >> kind & 1 ? each * batch->desc.width * batch->desc.height : 0;
}

static bool read_camera(dio_engine *engine, const view_slot *slot, size_t number) {
    const dio_engine_calls *calls = engine->calls;
    if (calls->wait && !calls->wait(engine->state, slot->view)) return false;
    for (dio_picture_kind kind = 0; kind < (dio_picture_kind)OUTPUT_COUNT; kind++) {
        size_t size = picture_size(slot->view, kind);
        bool (*read)(void *, dio_view_state *, dio_picture_kind, void *) =
            kind == DIO_PICTURE_NORMALS ? calls->read_floats : calls->read;
        if (size == 0) continue;
        if (!engine_check_support(engine, read, "normals")) return false;
        if (!ARRAY_RESERVE(&slot->batch->arrays[SLOTS].of[kind], slot->view->camera_count * size))
            return out_of_memory(engine);
        if (!read(engine->state, slot->view, kind,
                  slot->batch->arrays[SLOTS].of[kind].items + number * size))
            return false;
    }
    return true;
}

/* The engine sees each camera as if a view had been set up for it. */
static bool draw_one_by_one(dio_engine *engine, const view_slot *slot, const dio_camera *cameras) {
    dio_view_state *view = slot->view;
    dio_intrinsics shared = view->desc.intrinsics;
    bool drawn = true;
    for (size_t i = 0; drawn && i < view->camera_count; i++) {
        view->camera = cameras[i];
        view->desc.intrinsics = intrinsics_of(slot, i);
        drawn = engine->calls->draw(engine->state, view, &slot->batch->lenses.items[i]) &&
                (!engine->calls->read || read_camera(engine, slot, i));
        view->desc.intrinsics = shared;
    }
    return drawn;
}

bool dio_batch_draw(dio_engine *engine, dio_batch batch, size_t count, const dio_camera *cameras) {
    const view_slot *slot = find_batch(engine, batch);
    if (!slot || !check_count(engine, slot->view, count, cameras) ||
        !take_cameras(engine, slot, count, cameras))
        return false;
    slot->view->camera_count = (uint32_t)count;
    slot->view->drawn =
        engine->calls->draw_batch
            ? engine->calls->draw_batch(engine->state, slot->view, slot->batch->lenses.items)
            : draw_one_by_one(engine, slot, cameras);
    return slot->view->drawn;
}

bool dio_batch_wait(dio_engine *engine, dio_batch batch) {
    dio_view_state *found = dio_engine_batch(engine, batch);
    return found &&
           (!found->drawn || !engine->calls->wait || engine->calls->wait(engine->state, found));
}

static view_slot *find_drawn(dio_engine *engine, dio_batch batch) {
    view_slot *slot = find_batch(engine, batch);
    if (!slot || slot->view->drawn) return slot;
    dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "batch %u: nothing has been drawn", batch.index);
    return NULL;
}

static bool copy_on_host(dio_engine *engine, const view_slot *slot, uint32_t to) {
    host_arrays *arrays = slot->batch->arrays;
    for (dio_picture_kind kind = 0; kind < (dio_picture_kind)OUTPUT_COUNT; kind++) {
        size_t size = slot->view->camera_count * picture_size(slot->view, kind);
        if (!ARRAY_RESERVE(&arrays[to].of[kind], size)) return out_of_memory(engine);
        parallel_copy(arrays[to].of[kind].items, arrays[SLOTS].of[kind].items, size);
    }
    return true;
}

bool dio_batch_request(dio_engine *engine, dio_batch batch) {
    const view_slot *slot = find_drawn(engine, batch);
    if (!slot || !engine_check_support(engine, engine->calls->read, "pictures")) return false;
    batch_state *state = slot->batch;
    if (state->pending == SLOTS)
        return dio_engine_fail(
            engine, DIO_ERROR_LIMIT,
            "batch %u: %u requests are still to be collected, which is the limit", batch.index,
            state->pending);
    uint32_t next = (state->oldest + state->pending) % SLOTS;
    if (!(engine->calls->draw_batch
              ? engine->calls->request_pictures(engine->state, slot->view, next)
              : copy_on_host(engine, slot, next)))
        return false;
    state->camera_counts[next] = slot->view->camera_count;
    state->pending++;
    return true;
}

bool dio_batch_collect(dio_engine *engine, dio_batch batch, bool wait, dio_batch_pictures *out) {
    const view_slot *slot = find_batch(engine, batch);
    if (!slot || !engine_check_output(engine, out)) return false;
    batch_state *state = slot->batch;
    if (state->pending == 0)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "batch %u: nothing has been requested",
                               batch.index);
    const host_arrays *own = &state->arrays[state->oldest];
    dio_batch_pictures found = {state->camera_counts[state->oldest],
                                slot->view->desc.width,
                                slot->view->desc.height,
                                (const uint8_t *)own->of[DIO_PICTURE_COLOR].items,
                                (const float *)own->of[DIO_PICTURE_DEPTH].items,
                                (const uint32_t *)own->of[DIO_PICTURE_IDS].items,
                                (const dio_vec3 *)own->of[DIO_PICTURE_NORMALS].items};
    if (engine->calls->draw_batch &&
        !engine->calls->collect_pictures(engine->state, slot->view, state->oldest, wait, &found))
        return false;
    *out = found;
    /* A program that never has two requests at once needs memory for only one. */
    state->oldest = --state->pending > 0 ? (state->oldest + 1) % SLOTS : 0;
    return true;
}

bool dio_batch_read(dio_engine *engine, dio_batch batch, dio_batch_pictures *out) {
    const view_slot *slot = find_drawn(engine, batch);
    if (!slot || !engine_check_output(engine, out)) return false;
    slot->batch->oldest = slot->batch->pending = 0;
    return dio_batch_request(engine, batch) && dio_batch_collect(engine, batch, true, out);
}

bool dio_batch_stats(dio_engine *engine, dio_batch batch, dio_stats *out) {
    const view_slot *slot = find_drawn(engine, batch);
    return slot && engine_check_output(engine, out) &&
           engine_check_support(engine, engine->calls->stats, "statistics") &&
           dio_batch_wait(engine, batch) && engine->calls->stats(engine->state, slot->view, out);
}
