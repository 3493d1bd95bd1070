/* Writing an engine. Fill in a dio_engine_calls and wrap it with dio_engine_create: every call of
 * engine.h and pick.h then works on the result. The wrapper checks arguments, fills in defaults,
 * keeps ids and refuses packets that are out of order. An engine reports failure with
 * dio_engine_fail. */
#ifndef DIORAMA_ENGINE_INTERFACE_H
#define DIORAMA_ENGINE_INTERFACE_H

#include "batch.h"
#include "packet.h"
#include "pick.h"

/* A camera with its defaults filled in and its axes worked out. With p the offset of a pixel's
 * centre from the picture's middle, to the right and down, and q = (p - principal) / focal, the
 * pixel looks along forward + q.x right - q.y up. When orthographic, q moves its eye instead. */
typedef struct dio_lens {
    dio_point eye;
    dio_vec3 right, up, forward; /* unit length */
    float pixels_per_meter;      /* in perspective, at a distance of one metre */
    float focus;                 /* the distance to the target */
    float near_clip;
    float far_clip; /* may be infinite */
    uint32_t orthographic;
    dio_vec2 focal;     /* pixels per metre across and down: the second is pixels_per_meter */
    dio_vec2 principal; /* zero when orthographic */
    uint32_t world;
    uint32_t layers, shadow_layers; /* no layers: it sees only the background colour */
} dio_lens;

/* Pixels from a pixel's centre to sample `index` of `count`. The last is the centre itself. */
DIO_API dio_vec2 dio_sample_offset(uint32_t index, uint32_t count);

/* The start of an engine's own view struct. */
typedef struct dio_view_state {
    dio_view id;
    dio_view_desc desc;    /* with defaults filled in. Its size is not zero when it is drawn */
    dio_camera camera;     /* as given to the draw now starting, or else to the last */
    uint32_t edits;        /* rises whenever the settings change */
    bool drawn;            /* at its present size */
    bool refining;         /* for the engine to set: see dio_view_is_refining */
    bool fills_target;     /* desc.target is a live render target of the scene as last applied */
    uint32_t outputs;      /* of a batch, whose state this is too. Zero for a view */
    uint32_t camera_count; /* of a batch's last draw */
} dio_view_state;

/* As the dio_view_read_ calls describe. The first three have four bytes a pixel. */
typedef enum dio_picture_kind {
    DIO_PICTURE_COLOR,
    DIO_PICTURE_DEPTH,
    DIO_PICTURE_IDS,
    DIO_PICTURE_NORMALS,
    DIO_PICTURE_LINEAR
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

/* A dio_draw, checked. */
typedef struct dio_draw_call {
    dio_view_state *view;
    dio_lens lens;
    dio_view_state *onto; /* or null. It has a size, and is not itself laid over another */
    int32_t x, y;
    uint32_t position; /* among the calls as the program ordered them, by which pictures are laid
                          over each other */
} dio_draw_call;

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

    /* As `read`, for normals and linear colour. */
    bool (*read_floats)(void *state, dio_view_state *view, dio_picture_kind kind, void *pixels);

    /* For each in the order given: draws it, lays earlier ones over it, and fills its target. Every
     * draw comes here if it is set. Without it, there are no targets and no `onto`. */
    bool (*draw_many)(void *state, size_t count, const dio_draw_call *draws);

    /* Without the first, a batch's cameras go through `draw` and `read` one by one. `slot` is below
     * DIO_MAX_PENDING_BATCH_READS. `out` comes with its count and size, and takes the pointers. */
    bool (*draw_batch)(void *state, dio_view_state *batch, const dio_lens *lenses);
    bool (*request_pictures)(void *state, dio_view_state *batch, uint32_t slot);
    bool (*collect_pictures)(void *state, dio_view_state *batch, uint32_t slot, bool wait,
                             dio_batch_pictures *out);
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

/* The same for a batch. */
DIO_API dio_view_state *dio_engine_batch(dio_engine *engine, dio_batch batch);

#endif
