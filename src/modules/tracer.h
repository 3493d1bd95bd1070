/* All that the ray-traced engine asks of Embree, in version 3 or 4: which triangles of one mesh a
 * ray meets. */
#ifndef DIORAMA_MODULES_TRACER_H
#define DIORAMA_MODULES_TRACER_H

#include <diorama/base.h>

#define TRACER_NAME "diorama-tracer"

typedef struct RTCDeviceTy embree_device;
typedef struct RTCSceneTy embree_mesh;

/* Embree reads this many bytes past the last position. */
enum { EMBREE_PADDING = 16 };

typedef struct embree_mesh_desc {
    const dio_vec3 *positions; /* both arrays must outlive the result */
    const uint32_t *indices;
    size_t vertex_count, triangle_count;
    bool short_lived; /* quick to build rather than to trace */
} embree_mesh_desc;

typedef struct embree_hit {
    uint32_t triangle;
    float distance;
    float u, v; /* the weights of the second and third corners */
} embree_hit;

/* Hears of hits in no order, and returns true to hear of none beyond this one. */
typedef bool embree_listener(void *context, embree_hit hit);

typedef struct embree_calls {
    embree_device *(*open)(dio_error *error); /* null on failure */
    void (*close)(embree_device *device);

    /* Null when memory runs out. Any thread may build. */
    embree_mesh *(*build)(embree_device *device, const embree_mesh_desc *desc);
    void (*release)(embree_mesh *mesh);

    void (*trace)(embree_mesh *mesh, dio_vec3 origin, dio_vec3 direction, float reach,
                  embree_listener *listen, void *context);
} embree_calls;

#endif
