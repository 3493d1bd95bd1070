/* The ray-traced engine. It runs on the CPU and needs no Vulkan: it gives ids, depth, normals,
 * picks and colour from the original triangles, and casts rays for gameplay and sensors. Debug
 * shapes and the grid are left out, and a view with edges is refused. */
#ifndef DIORAMA_TRACE_H
#define DIORAMA_TRACE_H

#include "engine.h"

/* What the ray-traced engine is created with. */
typedef struct dio_trace_desc {
    dio_error_handler *on_error; /* optional; also hears why creation failed */
    void *user;                  /* passed to on_error */
    bool path_tracing; /* each of a view's samples follows a path of light. Otherwise colour is
                          unlit */
} dio_trace_desc;

/* Null on failure: DIO_ERROR_UNSUPPORTED if the file diorama-tracer.so or .dll is missing. */
DIO_API dio_engine *dio_trace_create(const dio_trace_desc *desc);

/* In world space. */
typedef struct dio_ray {
    dio_point origin;
    dio_vec3 direction; /* of any length but zero */
    float reach;        /* metres. Zero: no limit */
} dio_ray;

/* Where a ray stopped, in world space. */
typedef struct dio_ray_hit {
    bool hit; /* if not, the rest is zero */
    dio_object object;
    uint32_t triangle; /* of the mesh as given */
    float distance;    /* metres from the ray's origin */
    dio_point position;
    dio_vec3 normal; /* of the triangle, on the side that the ray meets */
} dio_ray_hit;

/* What stops the rays of a cast. */
typedef struct dio_cast_desc {
    float opacity;   /* from which blended things stop a ray. Zero: 0.5 */
    bool back_faces; /* one-sided triangles stop rays from behind too */
    /* Rays pass through these few objects, but not their children. So list each part of the model
     * that casts them. */
    size_t ignore_count;
    const dio_object *ignore;

    uint32_t world, layers; /* as a camera's and a view's */
} dio_cast_desc;

/* Finds, on all cores, the first triangle along each ray in the scene as last applied. As for
 * picks, rays pass through holes and unpickable objects. Billboards, lines and points have no shape
 * without a view, and stop none. `engine` is one from dio_trace_create. One bad ray fails the call,
 * and the error gives its position. */
DIO_API bool dio_trace_cast(dio_engine *engine, size_t count, const dio_ray *rays,
                            const dio_cast_desc *desc, dio_ray_hit *hits);

#endif
