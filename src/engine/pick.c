/* The picking calls: requests and selections, which every engine shares. */
#include "engine/engine.h"

#include <diorama/memory.h>

static bool is_inside(const dio_view_desc *view, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && (uint32_t)x < view->width && (uint32_t)y < view->height;
}

static bool check_pick(dio_engine *engine, const dio_pick_desc *desc) {
    if (!engine_check_support(engine, engine->calls->request_pick && engine->calls->collect_pick,
                              "picking"))
        return false;
    if (!desc) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "pick: the descriptor is null");
    return desc->radius <= DIO_MAX_PICK_RADIUS ||
           dio_engine_fail(engine, DIO_ERROR_LIMIT, "pick: the radius %u is past the limit of %u",
                           desc->radius, DIO_MAX_PICK_RADIUS);
}

dio_pick_request dio_view_request_pick(dio_engine *engine, dio_view view,
                                       const dio_pick_desc *desc) {
    dio_view_state *found = dio_engine_view(engine, view);
    if (!found || !check_pick(engine, desc)) return (dio_pick_request){0};
    uint32_t at = 0;
    while (at < DIO_MAX_PENDING_PICKS && engine->picks[at].pending) at++;
    if (at == DIO_MAX_PENDING_PICKS) {
        dio_engine_fail(engine, DIO_ERROR_LIMIT,
                        "pick: %u requests are still to be collected, which is the limit", at);
        return (dio_pick_request){0};
    }
    /* Between a resize and the next draw, a view shows nothing. */
    bool asked = found->drawn && is_inside(&found->desc, desc->x, desc->y);
    if (asked && !engine->calls->request_pick(engine->state, found, desc, at))
        return (dio_pick_request){0};
    pick_slot *slot = &engine->picks[at];
    *slot = (pick_slot){slot->generation ? slot->generation + 1 : engine->first_generation, true,
                        asked};
    return (dio_pick_request){at + 1, slot->generation};
}

bool dio_engine_collect_pick(dio_engine *engine, dio_pick_request request, bool wait,
                             dio_pick *out) {
    if (!engine || !engine_check_output(engine, out)) return false;
    pick_slot *slot =
        request.index - 1 < DIO_MAX_PENDING_PICKS ? &engine->picks[request.index - 1] : NULL;
    if (!slot || !slot->pending || slot->generation != request.generation)
        return dio_engine_fail(engine, DIO_ERROR_STALE_ID,
                               "pick request %u: the id is null or spent", request.index);
    *out = (dio_pick){0};
    if (slot->asked && !engine->calls->collect_pick(engine->state, request.index - 1, wait, out))
        return false;
    slot->pending = false;
    return true;
}

bool dio_view_pick(dio_engine *engine, dio_view view, const dio_pick_desc *desc, dio_pick *out) {
    if (!engine_check_output(engine, out)) return false;
    dio_pick_request request = dio_view_request_pick(engine, view, desc);
    return !dio_is_null(request) && dio_engine_collect_pick(engine, request, true, out);
}

/* Marks each index with its generation, which lists them in order and once each, with no sort. */
static bool gather(dio_engine *engine, const dio_pixel_owner *owners, size_t count, uint32_t kind) {
    ARRAY(dio_pixel_owner) marks = {0};
    bool gathered = true;
    for (size_t i = 0; gathered && i < count; i++) {
        uint32_t index = owners[i].id & ~DIO_ID_BILLBOARD;
        if (index == 0 || (owners[i].id & DIO_ID_BILLBOARD) != kind) continue;
        gathered = ARRAY_EXTEND(&marks, index + 1);
        if (gathered) marks.items[index] = (dio_pixel_owner){index, owners[i].generation};
    }
    for (size_t i = 0; gathered && i < marks.count; i++) {
        dio_pixel_owner mark = marks.items[i];
        if (mark.id == 0) continue;
        gathered =
            kind ? ARRAY_PUSH(&engine->selected_billboards,
                              ((dio_billboard){mark.id, mark.generation}))
                 : ARRAY_PUSH(&engine->selected_objects, ((dio_object){mark.id, mark.generation}));
    }
    dio_free(marks.items);
    return gathered;
}

static bool select_in(dio_engine *engine, dio_view_state *view, dio_pixel_box box) {
    size_t count = (size_t)box.width * box.height;
    dio_pixel_owner *owners = dio_malloc(count * sizeof *owners);
    bool read = owners && engine->calls->read_owners(engine->state, view, box, owners);
    bool gathered =
        read && gather(engine, owners, count, 0) && gather(engine, owners, count, DIO_ID_BILLBOARD);
    if (!owners || (read && !gathered))
        dio_engine_fail(engine, DIO_ERROR_MEMORY, "pick: out of memory");
    dio_free(owners);
    return gathered;
}

bool dio_view_pick_rectangle(dio_engine *engine, dio_view view, int32_t x0, int32_t y0, int32_t x1,
                             int32_t y1, dio_selection *out) {
    dio_view_state *found = dio_engine_view(engine, view);
    if (!found || !engine_check_output(engine, out) ||
        !engine_check_support(engine, engine->calls->read_owners, "picking"))
        return false;
    int32_t left = MAX(MIN(x0, x1), 0), right = MIN(MAX(x0, x1), (int32_t)found->desc.width - 1);
    int32_t top = MAX(MIN(y0, y1), 0), bottom = MIN(MAX(y0, y1), (int32_t)found->desc.height - 1);
    engine->selected_objects.count = engine->selected_billboards.count = 0;
    *out = (dio_selection){0};
    if (!found->drawn || left > right || top > bottom) return true;
    if (!select_in(
            engine, found,
            (dio_pixel_box){left, top, (uint32_t)(right - left + 1), (uint32_t)(bottom - top + 1)}))
        return false;
    *out = (dio_selection){engine->selected_objects.count, engine->selected_billboards.count,
                           engine->selected_objects.items, engine->selected_billboards.items};
    return true;
}
