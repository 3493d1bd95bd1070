/* The scene's render targets, as far as ordering draws needs them. */
#include "engine/engine.h"

static size_t position_of(const dio_engine *engine, uint32_t index) {
    size_t low = 0;
    for (size_t high = engine->targets.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (engine->targets.items[middle].record.index < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

render_target *find_target(dio_engine *engine, dio_texture id) {
    size_t at = position_of(engine, id.index);
    if (at == engine->targets.count) return NULL;
    render_target *found = &engine->targets.items[at];
    return found->record.index == id.index && found->record.generation == id.generation ? found
                                                                                        : NULL;
}

static bool take_record(dio_engine *engine, const dio_packet_target *record) {
    if (!ARRAY_RESERVE(&engine->targets, engine->targets.count + 1)) return false;
    size_t at = position_of(engine, record->index), count = engine->targets.count;
    render_target *target = &engine->targets.items[at];
    bool was = at < count && target->record.index == record->index, is = record->generation != 0;
    if (was != is) memmove(target + is, target + was, (count - at - was) * sizeof *target);
    if (is) *target = (render_target){*record, was ? target->version : 0};
    engine->targets.count += (size_t)is - was;
    return true;
}

bool targets_apply(dio_engine *engine, const dio_packet *packet) {
    if (packet->base != 0 && packet->targets.count == 0) return true;
    if (packet->base == 0) engine->targets.count = 0;
    const dio_packet_target *records = dio_packet_at(packet, packet->targets.offset);
    bool taken = true;
    for (size_t i = 0; taken && i < packet->targets.count; i++)
        taken = take_record(engine, &records[i]);
    for (size_t i = 0; i < engine->views.count; i++) {
        dio_view_state *view = engine->views.items[i].view;
        if (view)
            view->fills_target =
                taken && view->fills_target && find_target(engine, view->desc.target);
    }
    return taken || dio_engine_fail(engine, DIO_ERROR_MEMORY, "engine: out of memory");
}

bool lens_sees(const dio_lens *lens, const render_target *target) {
    return (lens->layers & target->record.layers) != 0 &&
           (target->record.world == 0 || target->record.world == lens->world);
}

bool draw_sees(const dio_draw_call *draw, const render_target *target) {
    return lens_sees(&draw->lens, target) ||
           (target->record.on_screen && dio_is_null(draw->view->desc.target) &&
            !draw->view->desc.no_hud);
}
