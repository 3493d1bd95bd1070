/* Plain light, and arithmetic on colours. */
#ifndef DIORAMA_TEST_SKIES_H
#define DIORAMA_TEST_SKIES_H

#include "picture.h"

static inline dio_rgb scaled(dio_rgb color, double factor) {
    return (dio_rgb){(float)(color.r * factor), (float)(color.g * factor),
                     (float)(color.b * factor)};
}

static inline dio_rgb grey(double light) {
    return scaled((dio_rgb){1, 1, 1}, light);
}

/* The same radiance from every direction, and no sun. */
static inline void light_evenly(dio_scene *scene, double radiance) {
    dio_rgb sky = grey(radiance);
    dio_scene_set_daylight(scene, &(dio_daylight){.zenith = sky, .horizon = sky, .ground = sky});
}

static inline dio_view_desc shadowed_view(uint32_t size) {
    dio_view_desc view = plain_view(size, size);
    view.no_shadows = false;
    return view;
}

#endif
