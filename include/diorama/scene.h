/* The scene: everything there is to draw, with no knowledge of what draws it.
 *
 * A call that fails returns false or a null id, leaves the scene as it was, and records why. */
#ifndef DIORAMA_SCENE_H
#define DIORAMA_SCENE_H

#include "base.h"

/* How a scene reports errors, besides dio_scene_error. */
typedef struct dio_scene_desc {
    dio_error_handler *on_error; /* optional */
    void *user;                  /* passed to on_error */
} dio_scene_desc;

/* What a scene holds now. */
typedef struct dio_scene_counts {
    uint32_t objects, meshes, textures, materials, lights, models, sprites, billboards;
    uint32_t shaders, decals, emitters;
} dio_scene_counts;

/* An empty scene lit by the default sun and sky. Null only when memory runs out. */
DIO_API dio_scene *dio_scene_create(const dio_scene_desc *desc);

/* Frees the scene, everything in it and its packets. Null is allowed. */
DIO_API void dio_scene_destroy(dio_scene *scene);

/* Gathers the changes since the last commit into one packet, for dio_engine_apply. Repeated writes
 * are merged, and the cost follows what changed. `time` is the scene's clock in seconds.
 * The scene owns the packet, which lasts until the next commit. Null when memory runs out, in which
 * case the changes stay queued. */
DIO_API const dio_packet *dio_scene_commit(dio_scene *scene, double time);

/* A packet of the whole scene as it is now, for an engine that joins late. That engine then follows
 * the same commits as any other. The packet lasts until the next commit or snapshot. */
DIO_API const dio_packet *dio_scene_snapshot(dio_scene *scene);

/* It counts live ids, at no cost that grows with them. */
DIO_API dio_scene_counts dio_scene_count(const dio_scene *scene);

/* The world box around every shown object. It visits them all. */
DIO_API dio_bounds dio_scene_bounds(dio_scene *scene);

/* The most recent error's message, or "". It lasts until the next error: success leaves it. */
DIO_API const char *dio_scene_error(const dio_scene *scene);

/* The most recent error's code, or DIO_OK if there has been none. */
DIO_API dio_status dio_scene_status(const dio_scene *scene);

/* Records an error as if a scene call had failed, and returns false. For file readers and other
 * code built on the scene. The arguments may include dio_scene_error(scene). */
DIO_API bool dio_scene_fail(dio_scene *scene, dio_status code, const char *format, ...)
    DIO_PRINTF(3, 4);

#endif
