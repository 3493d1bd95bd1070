/* The heavy work of a load. Reading the JSON only queues it, so that a bad file is refused before
 * memory is spent, and so that images and meshes can be prepared side by side. */
#ifndef DIORAMA_ASSETS_GLTF_JOBS_H
#define DIORAMA_ASSETS_GLTF_JOBS_H

#include "assets/gltf/document.h"

/* Each step is optional. */
typedef struct gltf_job_type {
    bool (*prepare)(void *part, dio_error *error); /* on any thread */
    bool (*create)(void *part, dio_scene *scene);  /* on the caller's thread, in the order queued */
    void (*release)(void *part);                   /* frees what prepare made */
    void (*abandon)(void *part); /* after a failure, frees what was kept for later jobs */
    bool early;                  /* it is done before any that is not early starts */
} gltf_job_type;

typedef struct gltf_job {
    const gltf_job_type *type;
    void *part;
    element source; /* blamed for a failure */
    size_t bytes;   /* about what prepare allocates */
} gltf_job;

void gltf_queue(gltf_job job);
bool gltf_run_jobs(gltf *file, dio_scene *scene);

/* Records the scene's latest error as a failure of `source`. */
bool gltf_fail_from_scene(element source, const dio_scene *scene);

#endif
