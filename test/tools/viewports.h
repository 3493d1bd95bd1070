/* Viewports whose pixels are easy to work out by hand. */
#ifndef DIORAMA_TEST_TOOLS_VIEWPORTS_H
#define DIORAMA_TEST_TOOLS_VIEWPORTS_H

#include "check.h"

#include <diorama/diorama.h>

#define assert_at(point, ex, ey, ez, tolerance)                                                    \
    do {                                                                                           \
        assert_near((point).x, ex, tolerance);                                                     \
        assert_near((point).y, ey, tolerance);                                                     \
        assert_near((point).z, ez, tolerance);                                                     \
    } while (0)

/* It looks along -Z from 3 m away. At the target, pixel 400, 300, a metre is 100 pixels. */
static inline dio_viewport front_view(dio_point target, bool orthographic) {
    dio_camera camera = {.eye = {target.x, target.y, target.z + 3},
                         .target = target,
                         .fov = (float)DIO_PI / 2,
                         .ortho_height = orthographic ? 6 : 0};
    return (dio_viewport){camera, 800, 600};
}

static inline dio_vec2 pixel_of(const dio_viewport *viewport, dio_point point) {
    dio_vec2 pixel;
    assert_true(dio_viewport_project(viewport, point, &pixel));
    return pixel;
}

#endif
