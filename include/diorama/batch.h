/* Batches: thousands of cameras drawn in one step, as for sensors and training data. Depth, ids and
 * normals are exact: they are taken at pixel centres, at full detail. */
#ifndef DIORAMA_BATCH_H
#define DIORAMA_BATCH_H

#include "engine.h"

#define DIO_MAX_BATCH_CAMERAS 1048576u  /* in one draw */
#define DIO_MAX_BATCH_PIXELS (1u << 30) /* of all its cameras together */
#define DIO_MAX_PENDING_BATCH_READS 2u  /* of one batch */

/* The pictures that a batch can make, as bits. */
typedef enum dio_batch_output {
    DIO_OUTPUT_COLOR = 1 << 0,
    DIO_OUTPUT_DEPTH = 1 << 1,
    DIO_OUTPUT_IDS = 1 << 2,
    DIO_OUTPUT_NORMALS = 1 << 3
} dio_batch_output;

/* What all of a batch's cameras share. */
typedef struct dio_batch_desc {
    /* The size and look of each picture. It may not be temporal or frozen, or have a mode, a grid,
     * edges, a target, effects or auto_exposure. Debug shapes, outlines and the HUD are not drawn.
     */
    dio_view_desc view;
    uint32_t outputs; /* dio_batch_output bits. Zero: colour, depth and ids */
    bool allow_lod;   /* quicker, but surfaces may stray by view.detail_error */
} dio_batch_desc;

/* The batch belongs to the engine, and lives until either is destroyed. */
DIO_API dio_batch dio_batch_create(dio_engine *engine, const dio_batch_desc *desc);

/* Frees the batch and its pictures. */
DIO_API bool dio_batch_destroy(dio_engine *engine, dio_batch batch);

/* The pictures that the batch makes. Zero if it is stale. */
DIO_API dio_batch_output dio_batch_outputs(dio_engine *engine, dio_batch batch);

/* Gives each of the first `count` cameras its own calibration in later draws. They are copied. The
 * rest, and those that are zero, have view.intrinsics. */
DIO_API bool dio_batch_set_intrinsics(dio_engine *engine, dio_batch batch, size_t count,
                                      const dio_intrinsics *intrinsics);

/* Starts drawing the scene as last applied through each camera, and returns without waiting. The
 * count may change between draws. With a bad camera nothing is drawn, and the error names it. */
DIO_API bool dio_batch_draw(dio_engine *engine, dio_batch batch, size_t count,
                            const dio_camera *cameras);

/* Waits until the last draw is finished, leaving its pictures on the device. */
DIO_API bool dio_batch_wait(dio_engine *engine, dio_batch batch);

/* A draw's pictures in host memory: each camera's in turn, as the dio_view_read_ calls give them.
 * They are the batch's own, and last until its next dio_batch_request or dio_batch_read. */
typedef struct dio_batch_pictures {
    uint32_t count, width, height;
    const uint8_t *color; /* each is null unless it is one of the outputs */
    const float *depth;
    const uint32_t *ids;
    const dio_vec3 *normals;
} dio_batch_pictures;

/* Starts copying the last draw's pictures to the host. The next draw may follow at once. */
DIO_API bool dio_batch_request(dio_engine *engine, dio_batch batch);

/* Takes the pictures of the oldest request. False, with no error recorded, while they are still on
 * their way, which they never are if `wait` is set. */
DIO_API bool dio_batch_collect(dio_engine *engine, dio_batch batch, bool wait,
                               dio_batch_pictures *out);

/* Requests the last draw's pictures and waits for them. Earlier requests are dropped. */
DIO_API bool dio_batch_read(dio_engine *engine, dio_batch batch, dio_batch_pictures *out);

/* The last draw's gpu_bytes and passes. It waits for that draw. */
DIO_API bool dio_batch_stats(dio_engine *engine, dio_batch batch, dio_stats *out);

#endif
