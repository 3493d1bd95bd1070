/* What driver.c needs of another renderer. Spaces and units are Diorama's. A call that fails has
 * said why on standard error. */
#ifndef DIORAMA_BENCH_PEER_H
#define DIORAMA_BENCH_PEER_H

#include "lod_chain.h"

/* Of one object, in the world. */
typedef struct peer_place {
    dio_vec3 position;
    dio_quat rotation;
} peer_place;

/* Many objects of one mesh and one plain material. */
typedef struct peer_desc {
    uint32_t width, height;
    float fov;     /* vertical */
    bool software; /* draw on the CPU, even if there is a GPU */
    dio_rgba background;
    dio_daylight daylight; /* a sun, and the same light from all of the sky */
    dio_material_desc material;
    const lod_chain *chain;
    float detail_error; /* pixels that a simpler level may stray */
    uint32_t count;
    const peer_place *places; /* `count` of them, which must last until the last draw */
    bool moving;              /* each draw reads the places again */
} peer_desc;

/* A process makes one, and leaves it to the system to free: Ogre-Next takes quadratic time to
 * destroy a scene. */
struct peer;

DIO_LINKAGE struct peer *peer_create(const peer_desc *desc);

/* The name of the device that draws. */
DIO_LINKAGE const char *peer_device(const struct peer *p);

/* Returns when the GPU has finished. */
DIO_LINKAGE bool peer_draw(struct peer *p, const dio_camera *camera);

/* Of the last draw. */
DIO_LINKAGE uint64_t peer_triangles(const struct peer *p);

/* The last draw in sRGB, four bytes a pixel, in rows from the top. */
DIO_LINKAGE bool peer_read(struct peer *p, uint8_t *rgba);

#endif
