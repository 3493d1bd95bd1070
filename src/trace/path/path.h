/* Path tracing (Kajiya, The Rendering Equation, 1986), with next-event estimation for lights and
 * multiple importance sampling for a panorama (Veach and Guibas, 1995). Russian roulette ends
 * paths, so the mean is unbiased. */
#ifndef DIORAMA_TRACE_PATH_PATH_H
#define DIORAMA_TRACE_PATH_PATH_H

#include "trace/path/bsdf.h"
#include "trace/path/sky_sampler.h"

typedef struct path_tracer {
    albedo_table albedos;
    sky_sampler sky;
} path_tracer;

/* Null when memory runs out. */
path_tracer *path_tracer_create(void);
void path_tracer_destroy(path_tracer *self);

/* Before each draw. False when memory runs out. */
bool path_tracer_prepare(path_tracer *self, replica *scene);

/* One estimate of the radiance that leaves a triangle along a view's ray. */
dio_rgb path_radiance(const path_tracer *tracer, const ray_query *from_eye, const fragment *met);

#endif
