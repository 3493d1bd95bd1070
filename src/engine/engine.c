/* The engine calls that do not concern a view. */
#include "base/error.h"
#include "engine/backend.h"

#include <inttypes.h>
#include <stdlib.h>

void dio_engine_destroy(dio_engine *engine) {
    if (!engine) return;
    for (uint32_t i = 0; i < engine->views.count; i++)
        if (engine->views.items[i].view)
            dio_view_destroy(engine, (dio_view){i + 1, engine->views.items[i].generation});
    free(engine->views.items);
    engine->calls->destroy(engine);
}

bool dio_engine_apply(dio_engine *engine, const dio_packet *packet) {
    if (!engine) return false;
    if (!packet) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the packet is null");
    if (packet->base != 0 && packet->base != engine->version)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "the packet follows version %" PRIu64
                               " of its scene, but the engine "
                               "is at %" PRIu64 ": apply every commit in order, or a snapshot",
                               packet->base, engine->version);
    /* After half a packet, only a snapshot can bring the engine back in step. */
    bool applied = engine->calls->apply(engine, packet);
    engine->version = applied ? packet->version : 0;
    return applied;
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
