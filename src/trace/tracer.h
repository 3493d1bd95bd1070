/* The engine's state, and the calls that work on it. */
#ifndef DIORAMA_TRACE_TRACER_H
#define DIORAMA_TRACE_TRACER_H

#include "trace/probe.h"

#include <diorama/trace.h>

typedef struct traced_pixel {
    uint8_t color[4];
    float depth;
    uint32_t id;
} traced_pixel;

typedef struct traced_view {
    dio_view_state base;
    dio_lens lens; /* of the last draw */
    ARRAY(traced_pixel) pixels;
    double refresh_ms, trace_ms;
} traced_view;

/* The sample at a pixel's centre, which is the last that a draw takes. */
pixel_sample centre_sample(const dio_view_desc *desc, uint32_t x, uint32_t y);

/* These take a refreshed scene. The view has room for its pixels. */
void trace_picture(replica *scene, traced_view *view);
void trace_owners(replica *scene, const traced_view *view, dio_pixel_box box, dio_pixel_owner *out);
dio_pick trace_pick(replica *scene, const traced_view *view, const dio_pick_desc *desc);
void trace_rays(replica *scene, size_t count, const dio_ray *rays, dio_cast_desc desc,
                dio_ray_hit *hits);

/* The sky's radiance in a direction of unit length. */
dio_rgba trace_sky(const replica *scene, dio_point direction, bool z_up);

#endif
