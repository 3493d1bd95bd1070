/* The engine calls that do not concern a view. */
#include "engine/engine.h"
#include "base/error.h"
#include "base/identity.h"

#include <diorama/memory.h>

#include <inttypes.h>

dio_engine *dio_engine_create(const dio_engine_desc *desc) {
    const dio_engine_calls *calls = desc ? desc->calls : NULL;
    if (!calls || calls->view_size < sizeof(dio_view_state) || !calls->destroy || !calls->apply ||
        !calls->draw || !calls->release_view)
        return NULL;
    dio_engine *engine = dio_malloc(sizeof *engine);
    if (engine)
        *engine = (dio_engine){calls,       desc->device_name ? desc->device_name : "",
                               desc->state, desc->on_error,
                               desc->user,  .first_generation = new_first_generation()};
    else if (desc->on_error)
        desc->on_error(&(dio_error){DIO_ERROR_MEMORY, "engine: out of memory"}, desc->user);
    return engine;
}

void *dio_engine_state(dio_engine *engine, const dio_engine_calls *calls) {
    if (engine && engine->calls == calls) return engine->state;
    dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the call is for another kind of engine than %s",
                    dio_engine_device(engine));
    return NULL;
}

bool engine_check_output(dio_engine *engine, const void *out) {
    return out || dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the destination is null");
}

bool engine_check_support(dio_engine *engine, bool can, const char *what) {
    return can || dio_engine_fail(engine, DIO_ERROR_UNSUPPORTED, "the engine (%s) has no %s",
                                  engine->device_name, what);
}

void dio_engine_destroy(dio_engine *engine) {
    if (!engine) return;
    for (uint32_t i = 0; i < engine->views.count; i++)
        if (engine->views.items[i].view) view_slot_remove(engine, &engine->views.items[i]);
    dio_free(engine->views.items);
    dio_free(engine->targets.items);
    dio_free(engine->listed.items);
    dio_free(engine->sorted.items);
    dio_free(engine->selected_objects.items);
    dio_free(engine->selected_billboards.items);
    engine->calls->destroy(engine->state);
    dio_free(engine);
}

bool dio_engine_apply(dio_engine *engine, const dio_packet *packet) {
    if (!engine) return false;
    if (!packet) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the packet is null");
    bool is_snapshot = packet->base == 0 && !packet->first_commit;
    if (!is_snapshot && engine->version != 0 && packet->scene != engine->scene)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "the packet is from another scene than the engine holds: apply a "
                               "snapshot of that scene first%s",
                               packet->first_commit ? ", or call dio_engine_leave_scene" : "");
    if (packet->base != 0 && packet->base != engine->version)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "the packet follows version %" PRIu64
                               " of its scene, but the engine is at %" PRIu64
                               ": apply every commit in order, or a snapshot",
                               packet->base, engine->version);
    /* After half a packet, only a snapshot can bring the engine back in step. */
    bool applied = engine->calls->apply(engine->state, packet) && targets_apply(engine, packet);
    engine->version = applied ? packet->version : 0;
    engine->scene = packet->scene;
    engine->time = packet->time;
    return applied;
}

void dio_engine_leave_scene(dio_engine *engine) {
    if (engine) engine->version = 0;
}

const char *dio_engine_device(const dio_engine *engine) {
    return engine ? engine->device_name : "";
}

const char *dio_engine_error(const dio_engine *engine) {
    return engine ? engine->error.message
                  : "there is no engine; its descriptor's on_error hears why creation failed";
}

dio_status dio_engine_status(const dio_engine *engine) {
    return engine ? engine->error.code : DIO_ERROR_DEVICE;
}

bool dio_engine_fail(dio_engine *engine, dio_status code, const char *format, ...) {
    if (!engine) return false;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&engine->error, code, format, arguments);
    va_end(arguments);
    if (engine->on_error) engine->on_error(&engine->error, engine->user);
    return false;
}
