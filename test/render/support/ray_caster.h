/* A second opinion on ids, depth and blending: one ray a pixel against every triangle and
 * billboard, in doubles. It knows no textures and no light, and takes every mesh at full detail. */
#ifndef DIORAMA_TEST_RAY_CASTER_H
#define DIORAMA_TEST_RAY_CASTER_H

#include "picture.h"
#include "vectors.h"

/* origin + t * direction is t metres along the view axis. */
typedef struct ray {
    vector origin, direction;
} ray;

static inline vector along(ray line, double depth) {
    return plus(line.origin, times(line.direction, depth));
}

/* Through a place in the view, in pixels from the top left corner. The camera must not look along
 * its up axis. */
ray camera_ray(dio_camera camera, uint32_t width, uint32_t height, double x, double y);

/* The reverse, as x and y, for a point in front of the eye. */
vector place_in_view(dio_camera camera, uint32_t width, uint32_t height, vector point);

/* Asserts that each pixel has the id and depth of its own ray or, to allow for vertices being
 * snapped to a grid, of rays a small fraction of a pixel away. */
#define assert_matches_rays(r, p, camera) check_rays(r, p, camera, INFINITY, __FILE__, __LINE__)

/* And that it is within `levels` of all that the ray meets, sorted and blended over black. */
#define assert_matches_blended_rays(r, p, camera, levels)                                          \
    check_rays(r, p, camera, levels, __FILE__, __LINE__)

void check_rays(rig *r, const picture *p, dio_camera camera, double levels, const char *file,
                int line);

#endif
