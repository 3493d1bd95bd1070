/* What an engine implements. engine.c has checked every argument before these are called, and
 * they report failure through dio_engine_fail. */
#ifndef DIORAMA_ENGINE_BACKEND_H
#define DIORAMA_ENGINE_BACKEND_H

#include "base/array.h"
#include "engine/lens.h"

#include <diorama/packet.h>

/* Four bytes a pixel, as the dio_view_read_ calls describe. */
typedef enum picture_kind { PICTURE_COLOR, PICTURE_DEPTH, PICTURE_IDS } picture_kind;

/* The start of an engine's own view struct. */
typedef struct engine_view {
    dio_view_desc desc; /* with defaults filled in */
    bool drawn;         /* at its present size */
} engine_view;

typedef struct engine_calls {
    size_t view_size; /* a view starts as this many zero bytes */
    void (*destroy)(dio_engine *engine);
    bool (*apply)(dio_engine *engine, const dio_packet *packet);
    void (*release_view)(dio_engine *engine, engine_view *view);
    bool (*draw)(dio_engine *engine, engine_view *view, const lens *camera);
    bool (*wait)(dio_engine *engine, engine_view *view);
    /* These two follow a successful wait. */
    bool (*read)(dio_engine *engine, engine_view *view, picture_kind kind, void *pixels);
    bool (*stats)(dio_engine *engine, engine_view *view, dio_stats *out);
} engine_calls;

typedef struct view_slot {
    engine_view *view; /* null when free */
    uint32_t generation;
} view_slot;

/* The start of an engine's own struct. */
struct dio_engine {
    const engine_calls *calls;
    const char *device_name;
    dio_error_handler *on_error;
    void *user;
    dio_error error;
    uint64_t version; /* of the scene as applied; zero until a snapshot has been */
    ARRAY(view_slot) views;
};

/* The view of an id, or null with an error recorded. */
engine_view *engine_find_view(dio_engine *engine, dio_view view);

#endif
