/* A camera with its defaults filled in and its axes worked out, as every engine needs it. */
#ifndef DIORAMA_ENGINE_LENS_H
#define DIORAMA_ENGINE_LENS_H

#include <diorama/engine.h>

typedef struct lens {
    dio_point eye;
    dio_vec3 right, up, forward; /* unit length */
    bool orthographic;
    float pixels_per_metre; /* at one metre ahead, unless orthographic */
    float near_clip;
    float far_clip; /* may be infinite */
} lens;

bool lens_from_camera(const dio_camera *camera, const dio_view_desc *view, lens *out,
                      dio_error *error);

/* Where in a pixel sample `index` of `count` lies, from its centre. The last is the centre itself.
 */
dio_vec2 lens_sample_offset(uint32_t index, uint32_t count);

#endif
