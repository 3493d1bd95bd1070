/* Drawing views: checking a list of draws, and ordering it by the render targets that each sees. */
#include "engine/engine.h"

static view_slot *slot_of(dio_engine *engine, const dio_view_state *view) {
    return &engine->views.items[view->id.index - 1];
}

static bool has_pixels(const dio_view_state *view) {
    return view->desc.width > 0 && view->desc.height > 0;
}

static bool find_own_target(dio_engine *engine, listed_draw *draw) {
    const dio_view_state *view = draw->call.view;
    if (dio_is_null(view->desc.target)) return true;
    if (!engine_check_support(engine, engine->calls->draw_many, "render targets")) return false;
    draw->target = find_target(engine, view->desc.target);
    if (!draw->target)
        return dio_engine_fail(engine, DIO_ERROR_STALE_ID,
                               "view %u: its target is not one from dio_texture_create_target in "
                               "the scene as last applied",
                               view->id.index);
    for (const listed_draw *other = engine->listed.items;
         other < engine->listed.items + engine->listed.count; other++)
        if (other->target == draw->target)
            return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                                   "views %u and %u have the same target",
                                   other->call.view->id.index, view->id.index);
    return true;
}

/* The list has room. With no camera, the view shows only its background. */
static bool list_draw(dio_engine *engine, dio_draw_call call, const dio_camera *camera) {
    view_slot *slot = slot_of(engine, call.view);
    uint32_t number = call.view->id.index;
    dio_error error;
    if (!lens_from_camera(camera ? camera : &(dio_camera){.eye.z = 1}, &call.view->desc,
                          call.view->desc.intrinsics, &call.lens, &error))
        return dio_engine_fail(engine, error.code, "view %u: %s", number, error.message);
    if (!camera) call.lens.layers = 0;
    if (slot->call)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "view %u: it is listed twice", number);
    if (!has_pixels(call.view)) return true;
    call.position = (uint32_t)engine->listed.count;
    listed_draw draw = {call, camera};
    if (!find_own_target(engine, &draw)) return false;
    engine->listed.items[engine->listed.count++] = draw;
    slot->call = (uint32_t)engine->listed.count;
    return true;
}

static bool list_given(dio_engine *engine, const dio_draw *given) {
    enum { FARTHEST = 1 << 20 };
    dio_draw_call call = {dio_engine_view(engine, given->view)};
    if (!call.view) return false;
    if (!dio_is_null(given->onto)) {
        dio_view_state *onto = dio_engine_view(engine, given->onto);
        if (!onto || !engine_check_support(engine, engine->calls->draw_many, "views over others"))
            return false;
        call.onto = has_pixels(onto) ? onto : NULL;
        call.x = MIN(MAX(given->x, -FARTHEST), FARTHEST);
        call.y = MIN(MAX(given->y, -FARTHEST), FARTHEST);
    }
    return list_draw(engine, call, &given->camera);
}

static bool list_bases(dio_engine *engine) {
    for (size_t i = 0; i < engine->listed.count; i++) {
        dio_view_state *onto = engine->listed.items[i].call.onto;
        if (!onto) continue;
        const view_slot *slot = slot_of(engine, onto);
        if (!slot->call && !list_draw(engine, (dio_draw_call){onto}, NULL)) return false;
        if (engine->listed.items[slot->call - 1].call.onto)
            return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                                   "view %u: it cannot be laid over itself, or over a view while "
                                   "another is laid over it",
                                   onto->id.index);
    }
    return true;
}

static bool fail_for_cycle(dio_engine *engine, const listed_draw *seer, const listed_draw *seen) {
    static const char cure[] = "put what shows it on a layer that the view leaves out";
    uint32_t number = seer->call.view->id.index;
    if (seer == seen)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "view %u sees its own target: %s",
                               number, cure);
    return dio_engine_fail(
        engine, DIO_ERROR_ARGUMENT,
        "a cycle of targets: views %u and %u each need the other's picture first: %s", number,
        seen->call.view->id.index, cure);
}

/* Appends the draw after its insets, and after those whose targets it sees. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the list is long */
static bool sort_draw(dio_engine *engine, listed_draw *draw) {
    if (draw->progress == SORTED) return true;
    draw->progress = BEING_SORTED;
    for (size_t i = 0; i < engine->listed.count; i++) {
        listed_draw *other = &engine->listed.items[i];
        if (other->call.onto != draw->call.view &&
            !(other->target && draw_sees(&draw->call, other->target)))
            continue;
        if (other->progress == BEING_SORTED) return fail_for_cycle(engine, draw, other);
        if (!sort_draw(engine, other)) return false;
    }
    draw->progress = SORTED;
    engine->sorted.items[engine->sorted.count++] = draw->call;
    return true;
}

static bool plan_draws(dio_engine *engine, size_t count, const dio_draw *draws) {
    engine->listed.count = engine->sorted.count = 0;
    if (!ARRAY_RESERVE(&engine->listed, 2 * count) || !ARRAY_RESERVE(&engine->sorted, 2 * count))
        return dio_engine_fail(engine, DIO_ERROR_MEMORY, "draw: out of memory");
    bool good = true;
    for (size_t i = 0; good && i < count; i++) good = list_given(engine, &draws[i]);
    good = good && list_bases(engine);
    for (size_t i = 0; i < engine->listed.count; i++)
        slot_of(engine, engine->listed.items[i].call.view)->call = 0;
    for (size_t i = 0; good && i < engine->listed.count; i++)
        good = sort_draw(engine, &engine->listed.items[i]);
    return good;
}

static uint64_t sum_seen_targets(const dio_engine *engine, const dio_draw_call *draw) {
    uint64_t sum = 0;
    for (size_t i = 0; i < engine->targets.count; i++)
        if (draw_sees(draw, &engine->targets.items[i])) sum += engine->targets.items[i].version;
    return sum;
}

/* A new picture in a target that a view sees counts as an edit, lest a temporal view take it for
 * the same. */
static void start_draw(dio_engine *engine, const listed_draw *draw) {
    dio_view_state *view = draw->call.view;
    view_slot *slot = slot_of(engine, view);
    dio_camera camera = draw->camera ? *draw->camera : (dio_camera){0};
    uint64_t seen = sum_seen_targets(engine, &draw->call);
    view->edits += seen != slot->seen_targets;
    bool is_same = view->drawn && view->fills_target && !view->refining &&
                   view->edits == slot->edits && engine->version == slot->scene_version &&
                   engine->time == slot->scene_time &&
                   same_bytes(&draw->call.lens, &slot->lens, sizeof slot->lens);
    if (draw->target) draw->target->version += !is_same;
    slot->lens = draw->call.lens;
    slot->edits = view->edits;
    slot->seen_targets = seen;
    slot->scene_version = engine->version;
    slot->scene_time = engine->time;
    view->camera = camera;
    view->fills_target = draw->target != NULL;
}

static bool run_draws(dio_engine *engine) {
    const dio_draw_call *calls = engine->sorted.items;
    size_t count = engine->sorted.count;
    if (engine->calls->draw_many)
        return count == 0 || engine->calls->draw_many(engine->state, count, calls);
    for (size_t i = 0; i < count; i++)
        if (!engine->calls->draw(engine->state, calls[i].view, &calls[i].lens)) return false;
    return true;
}

bool dio_view_draw_many(dio_engine *engine, size_t count, const dio_draw *draws) {
    if (!engine) return false;
    if (count > DIO_MAX_DRAWS)
        return dio_engine_fail(engine, DIO_ERROR_LIMIT,
                               "%zu draws are past the limit of %u: use a batch", count,
                               DIO_MAX_DRAWS);
    if (count > 0 && !draws)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the draws are null");
    if (!plan_draws(engine, count, draws)) return false;
    for (size_t i = 0; i < engine->sorted.count; i++)
        start_draw(engine, &engine->listed.items[engine->sorted.items[i].position]);
    bool drawn = run_draws(engine);
    for (size_t i = 0; i < engine->sorted.count; i++) engine->sorted.items[i].view->drawn = drawn;
    return drawn;
}

bool dio_view_draw(dio_engine *engine, dio_view view, const dio_camera *camera) {
    if (!dio_engine_view(engine, view)) return false;
    if (!camera) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the camera is null");
    return dio_view_draw_many(engine, 1, &(dio_draw){view, *camera});
}
