/* Drawing a view: each sample blends what its ray meets, from front to back. */
#ifndef DIORAMA_TRACE_PICTURE_H
#define DIORAMA_TRACE_PICTURE_H

#include "trace/path/path.h"

typedef struct traced_pixel {
    uint8_t color[4];
    float depth;
    uint32_t id;
    dio_vec3 normal;
    dio_rgba linear;
} traced_pixel;

typedef struct traced_view {
    dio_view_state base;
    dio_lens lens; /* of the last draw */
    ARRAY(traced_pixel) pixels;
    double refresh_ms, trace_ms;
} traced_view;

/* From linear and premultiplied. */
void pixel_set_color(traced_pixel *pixel, dio_rgba color);

/* The sample at a pixel's centre, which is the last that a draw takes. */
pixel_sample centre_sample(const dio_view_desc *desc, uint32_t x, uint32_t y);

/* The scene is refreshed, and the view has room for its pixels. Without `paths`, nothing is lit. */
void trace_picture(replica *scene, const path_tracer *paths, traced_view *view);

#endif
