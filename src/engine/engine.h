/* The wrapper around every engine. */
#ifndef DIORAMA_ENGINE_ENGINE_H
#define DIORAMA_ENGINE_ENGINE_H

#include "base/array.h"

#include <diorama/engine_interface.h>

/* Views and batches share their ids. */
typedef struct view_slot {
    dio_view_state *view;      /* null when free */
    struct batch_state *batch; /* null for a view */
    uint32_t generation;
    uint32_t call; /* while a list is checked, 1 + its position there */

    /* At its last draw. */
    dio_lens lens;
    uint32_t edits;
    uint64_t seen_targets; /* the sum of their versions */
    uint64_t scene_version;
    double scene_time;
} view_slot;

typedef struct render_target {
    dio_packet_target record;
    uint32_t version; /* rises whenever its picture may have changed */
} render_target;

/* A draw on its way to the engine. */
typedef struct listed_draw {
    dio_draw_call call;
    const dio_camera *camera; /* null for a view that is only drawn onto */
    render_target *target;    /* or null */
    enum { UNSORTED, BEING_SORTED, SORTED } progress;
} listed_draw;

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
    double time;
    ARRAY(view_slot) views;
    ARRAY(render_target) targets; /* in order of index */
    ARRAY(listed_draw) listed;
    ARRAY(dio_draw_call) sorted;
    pick_slot picks[DIO_MAX_PENDING_PICKS];
    ARRAY(dio_object) selected_objects;
    ARRAY(dio_billboard) selected_billboards;
};

/* False, with an error recorded, if `out` is null or the engine lacks what `can` tests. */
bool engine_check_output(dio_engine *engine, const void *out);
bool engine_check_support(dio_engine *engine, bool can, const char *what);

/* view.c. `noun` is what errors call the thing. */
bool settle_view_desc(dio_engine *engine, const char *noun, const dio_view_desc *given,
                      dio_view_desc *out);
view_slot *view_slot_add(dio_engine *engine, const dio_view_desc *settled); /* null on failure */
view_slot *view_slot_find(dio_engine *engine, dio_view id, bool is_batch);  /* likewise */
void view_slot_remove(dio_engine *engine, view_slot *slot);

/* batch.c */
void batch_state_free(struct batch_state *batch);

/* targets.c */
bool targets_apply(dio_engine *engine, const dio_packet *packet);
render_target *find_target(dio_engine *engine, dio_texture id); /* or null */
bool lens_sees(const dio_lens *lens, const render_target *target);
bool draw_sees(const dio_draw_call *draw, const render_target *target); /* on its screen too */

/* lens.c */
bool intrinsics_are_valid(dio_intrinsics k);
bool lens_from_camera(const dio_camera *camera, const dio_view_desc *view,
                      dio_intrinsics intrinsics, dio_lens *out, dio_error *error);

#endif
