/* Picking: what a view's last draw shows at a pixel, read from that draw's own ids.
 *
 * Blended things count where they are at least as opaque as the view's pick_opacity. Debug shapes
 * and the grid never count. Pick before applying the next packet: once the scene has changed, the
 * view has to be drawn again first, which these calls then do themselves. */
#ifndef DIORAMA_PICK_H
#define DIORAMA_PICK_H

#include "engine.h"

#define DIO_MAX_PICK_RADIUS 64u     /* pixels */
#define DIO_MAX_PENDING_PICKS 1024u /* requests of one engine that await collection */

/* Where to pick. */
typedef struct dio_pick_desc {
    int32_t x, y;    /* pixels from the view's top left. Outside the view there is nothing */
    uint32_t radius; /* for thin things: takes the frontmost thing within this many pixels */
} dio_pick_desc;

/* What a pick found. Its position and normal are in world space. */
typedef struct dio_pick {
    bool hit;
    dio_object object;       /* the part that was drawn; dio_object_owner gives its whole model */
    dio_billboard billboard; /* or this. Either may be stale, but never names a replacement */
    uint32_t triangle;       /* of the mesh as given; if it is drawn simplified, one close by */
    dio_point position;
    dio_vec3 normal; /* of the triangle, on the side that is seen */
    float depth;     /* metres along the view axis */
    int32_t x, y;    /* the pixel that was hit */
    bool on_cap;     /* of a section, which has no triangle */
    bool has_scalar; /* the object has one, or its mesh has and this is no cap */
    float scalar;
} dio_pick;

/* Asks and waits. Finding nothing is not a failure. */
DIO_API bool dio_view_pick(dio_engine *engine, dio_view view, const dio_pick_desc *desc,
                           dio_pick *out);

/* A pick whose answer is to be collected. */
DIO_DEFINE_ID(dio_pick_request);

/* Asks without waiting. The request outlives changes to the scene and the view. */
DIO_API dio_pick_request dio_view_request_pick(dio_engine *engine, dio_view view,
                                               const dio_pick_desc *desc);

/* True once, when the answer is in `out`; the request is then spent. False, with no error recorded,
 * while it is still on its way, which it never is if `wait` is set. */
DIO_API bool dio_engine_collect_pick(dio_engine *engine, dio_pick_request request, bool wait,
                                     dio_pick *out);

/* Each once, in order of index. The arrays belong to the engine, and last until its next call. */
typedef struct dio_selection {
    size_t object_count, billboard_count;
    const dio_object *objects;
    const dio_billboard *billboards;
} dio_selection;

/* All that shows in the rectangle with these two corner pixels, which may be outside the view. */
DIO_API bool dio_view_pick_rectangle(dio_engine *engine, dio_view view, int32_t x0, int32_t y0,
                                     int32_t x1, int32_t y1, dio_selection *out);

#endif
