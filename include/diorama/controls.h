/* Camera controls, and the way between the window, the picture and the world. All are plain
 * functions of a viewport. A move that would leave no usable camera does nothing. */
#ifndef DIORAMA_CONTROLS_H
#define DIORAMA_CONTROLS_H

#include "pick.h"
#include "trace.h"

/* A camera, and what matters here of the view that it is drawn in. */
typedef struct dio_viewport {
    dio_camera camera;
    uint32_t width, height; /* pixels */
    bool z_up;
    dio_intrinsics intrinsics; /* the view's, if it has them */
} dio_viewport;

/* Places in the picture are in pixels from its top left corner, so the middle of the first pixel is
 * at 0.5, 0.5. */

/* The part of a window that shows the view, in the window's own units: those of its cursor. */
typedef struct dio_window_area {
    double x, y, width, height;
} dio_window_area;

/* The place under a point of the window, at any display scale. It may lie outside the picture. */
DIO_API dio_vec2 dio_viewport_pixel(const dio_viewport *viewport, dio_window_area area, double x,
                                    double y);

/* The pick of the pixel that holds a place. */
DIO_API dio_pick_desc dio_pick_desc_at(dio_vec2 pixel, uint32_t radius);

/* It starts at the eye, or level with it in an orthographic view. Its direction has length 1. */
DIO_API dio_ray dio_viewport_ray(const dio_viewport *viewport, dio_vec2 pixel);

/* The point seen at `pixel` that is as far along the view axis as the camera's target. */
DIO_API dio_point dio_viewport_point(const dio_viewport *viewport, dio_vec2 pixel);

/* Where a point shows, perhaps outside the picture. False if it is behind a perspective eye. */
DIO_API bool dio_viewport_project(const dio_viewport *viewport, dio_point point, dio_vec2 *pixel);

/* The metres that one pixel spans at a point. Zero if it is behind a perspective eye. */
DIO_API double dio_viewport_pixel_size(const dio_viewport *viewport, dio_point point);

/* Carries the camera round `pivot`: by `turn` radians about the up axis, counter-clockwise from
 * above, and by `tilt` towards looking down. It stops at straight down and straight up, and levels
 * any roll. With the eye as the pivot, it looks around. */
DIO_API void dio_viewport_orbit(dio_viewport *viewport, dio_point pivot, double turn, double tilt);

/* Slides the camera so that `grabbed` moves by `pixels` in the picture. */
DIO_API void dio_viewport_pan(dio_viewport *viewport, dio_point grabbed, dio_vec2 pixels);

/* Shows `factor` times as much around `fixed`, which keeps its place in the picture. It stops at a
 * micrometre and at a million kilometres. */
DIO_API void dio_viewport_zoom(dio_viewport *viewport, dio_point fixed, double factor);

/* Moves the camera by metres to its right, up the up axis, and along its line of sight. */
DIO_API void dio_viewport_fly(dio_viewport *viewport, double right, double up, double ahead);

/* The front is +Z with Y up, and -Y with Z up. The right is +X. */
typedef enum dio_side {
    DIO_SIDE_FRONT,
    DIO_SIDE_BACK,
    DIO_SIDE_RIGHT,
    DIO_SIDE_LEFT,
    DIO_SIDE_TOP,
    DIO_SIDE_BOTTOM
} dio_side;

/* Looks at the same target from one side, from as far away as before. */
DIO_API void dio_viewport_look_from(dio_viewport *viewport, dio_side side);

/* Changes the projection. Things at the target keep their size; the clips return to defaults. */
DIO_API void dio_viewport_set_orthographic(dio_viewport *viewport, bool orthographic);

#endif
