/* The wrapper around every engine. */
#ifndef DIORAMA_ENGINE_ENGINE_H
#define DIORAMA_ENGINE_ENGINE_H

#include "base/array.h"

#include <diorama/engine_interface.h>

typedef struct view_slot {
    dio_view_state *view; /* null when free */
    uint32_t generation;
} view_slot;

typedef struct pick_slot {
    uint32_t generation;
    bool pending;
    bool asked; /* of the engine; else the answer is nothing */
} pick_slot;

struct dio_engine {
    const dio_engine_calls *calls;
    const char *device_name;
    void *state;
    dio_error_handler *on_error;
    void *user;
    dio_error error;
    uint32_t scene;            /* that of the last packet */
    uint64_t version;          /* of the scene as applied; zero until a snapshot has been */
    uint32_t first_generation; /* of views and picks, so that another engine's are refused */
    ARRAY(view_slot) views;
    pick_slot picks[DIO_MAX_PENDING_PICKS];
    ARRAY(dio_object) selected_objects;
    ARRAY(dio_billboard) selected_billboards;
};

/* False, with an error recorded, if `out` is null or the engine lacks what `can` tests. */
bool engine_check_output(dio_engine *engine, const void *out);
bool engine_check_support(dio_engine *engine, bool can, const char *what);

bool lens_from_camera(const dio_camera *camera, const dio_view_desc *view, dio_lens *out,
                      dio_error *error);

#endif
