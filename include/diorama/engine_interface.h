/* Writing an engine. Fill in a dio_engine_calls and wrap it with dio_engine_create: every call of
 * engine.h and pick.h then works on the result. The wrapper checks arguments, fills in defaults,
 * keeps ids and refuses packets that are out of order. An engine reports failure with
 * dio_engine_fail. */
#ifndef DIORAMA_ENGINE_INTERFACE_H
#define DIORAMA_ENGINE_INTERFACE_H

#include "packet.h"
#include "pick.h"

/* A camera with its defaults filled in and its axes worked out. A pixel (x, y) looks along
 * forward + ((x + 0.5 - width / 2) right - (y + 0.5 - height / 2) up) / pixels_per_meter. When
 * orthographic, the second term moves its eye instead. */
typedef struct dio_lens {
    dio_point eye;
    dio_vec3 right, up, forward; /* unit length */
    float pixels_per_meter;      /* in perspective, at a distance of one metre */
    float focus;                 /* the distance to the target */
    float near_clip;
    float far_clip; /* may be infinite */
    uint32_t orthographic;
} dio_lens;

/* Pixels from a pixel's centre to sample `index` of `count`. The last is the centre itself. */
DIO_API dio_vec2 dio_sample_offset(uint32_t index, uint32_t count);

/* The start of an engine's own view struct. */
typedef struct dio_view_state {
    dio_view id;
    dio_view_desc desc; /* with defaults filled in. Its size is not zero when it is drawn */
    dio_camera camera;  /* as given to the draw now starting, or else to the last */
    uint32_t edits;     /* rises whenever the settings change */
    bool drawn;         /* at its present size */
    bool refining;      /* for the engine to set: see dio_view_is_refining */
} dio_view_state;

/* Four bytes a pixel, as the dio_view_read_ calls describe. */
typedef enum dio_picture_kind {
    DIO_PICTURE_COLOR,
    DIO_PICTURE_DEPTH,
    DIO_PICTURE_IDS
} dio_picture_kind;

/* A rectangle inside a view, from its top left pixel. */
typedef struct dio_pixel_box {
    int32_t x, y;
    uint32_t width, height;
} dio_pixel_box;

/* What a pick finds at a pixel: an id as in dio_view_read_ids, and its generation. */
typedef struct dio_pixel_owner {
    uint32_t id, generation;
} dio_pixel_owner;

/* `state` is what was given to dio_engine_create. The first four calls are needed. Without `wait`
 * there is nothing to wait for; without another, the calls that need it fail as unsupported. */
typedef struct dio_engine_calls {
    size_t view_size; /* a view starts as this many zero bytes, then gets its dio_view_state */
    void (*destroy)(void *state);
    bool (*apply)(void *state, const dio_packet *packet);
    bool (*draw)(void *state, dio_view_state *view, const dio_lens *lens);
    void (*release_view)(void *state, dio_view_state *view);
    bool (*wait)(void *state, dio_view_state *view);

    /* These two follow a successful wait. */
    bool (*read)(void *state, dio_view_state *view, dio_picture_kind kind, void *pixels);
    bool (*stats)(void *state, dio_view_state *view, dio_stats *out);

    /* Pixels are inside a view that has been drawn. `slot` is below DIO_MAX_PENDING_PICKS, and
     * `out` starts as no hit. Collecting too early returns false, with no error. */
    bool (*request_pick)(void *state, dio_view_state *view, const dio_pick_desc *desc,
                         uint32_t slot);
    bool (*collect_pick)(void *state, uint32_t slot, bool wait, dio_pick *out);
    bool (*read_owners)(void *state, dio_view_state *view, dio_pixel_box box, dio_pixel_owner *out);
} dio_engine_calls;

/* What dio_engine_create wraps. */
typedef struct dio_engine_desc {
    const dio_engine_calls *calls; /* it and the name must last as long as the engine */
    const char *device_name;
    void *state;
    dio_error_handler *on_error; /* optional */
    void *user;                  /* passed to on_error */
} dio_engine_desc;

/* Null, with `state` left to the caller, when memory runs out or a needed call is missing. */
DIO_API dio_engine *dio_engine_create(const dio_engine_desc *desc);

/* The state of an engine, for its own public calls. Null, with an error recorded, if it was
 * created with other `calls`. */
DIO_API void *dio_engine_state(dio_engine *engine, const dio_engine_calls *calls);

/* A view's state, which lasts as long as the view. Null, with an error recorded, if it is stale. */
DIO_API dio_view_state *dio_engine_view(dio_engine *engine, dio_view view);

#endif
