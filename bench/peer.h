/* What driver.c needs of another renderer. Spaces and units are Diorama's. A call that fails has
 * said why on standard error. */
#ifndef DIORAMA_BENCH_PEER_H
#define DIORAMA_BENCH_PEER_H

#include <diorama/diorama.h>

#include <sys/types.h>

struct workload_scene;

typedef struct peer_desc {
    struct workload_scene *world; /* built and not yet committed. It outlasts the last draw */
    dio_view_desc view;           /* its size, background colour and no_indirect_light */
    dio_vulkan_desc engine;       /* that chose Diorama's device */
    bool software;                /* which is the CPU */
    float detail_error;           /* pixels that a simpler level may stray. Zero: full detail */
    const char *folder;           /* where the peer is installed */
} peer_desc;

/* A process makes one. */
struct peer;

DIO_LINKAGE struct peer *peer_create(const peer_desc *desc);

/* Null is allowed. */
DIO_LINKAGE void peer_end(struct peer *p);

/* The name of the device that draws. */
DIO_LINKAGE const char *peer_device(const struct peer *p);

/* The process that draws. */
DIO_LINKAGE pid_t peer_process(const struct peer *p);

/* Takes what it needs of the world, which is now at this pose of its path. This is not timed. */
DIO_LINKAGE bool peer_follow(struct peer *p, uint32_t pose);

/* Returns when the peer could start its next frame. */
DIO_LINKAGE bool peer_draw(struct peer *p, const dio_camera *camera);

/* Of the last draw. */
DIO_LINKAGE uint64_t peer_triangles(const struct peer *p);

/* The last draw, once it has converged, in sRGB, four bytes a pixel, in rows from the top. */
DIO_LINKAGE bool peer_read(struct peer *p, uint8_t *rgba);

#endif
