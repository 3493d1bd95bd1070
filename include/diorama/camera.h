/* Cameras are plain values, given to each draw. An object can carry one. */
#ifndef DIORAMA_CAMERA_H
#define DIORAMA_CAMERA_H

#include "base.h"

/* In world space, unless an object carries it. Distances are metres. */
typedef struct dio_camera {
    dio_point eye, target;
    dio_vec3 up;        /* zero: the view's up axis. Looking straight along it is fine */
    float fov;          /* vertical field of view in radians. Zero: pi / 3 */
    float ortho_height; /* above zero: orthographic, showing this many metres from top to bottom */
    float near_clip;    /* zero: a thousandth of the distance to the target, at most 1 cm;
                           orthographic: at the eye, and it may be negative */
    float far_clip;     /* zero: no limit */
    uint32_t world;     /* it sees this world and world 0: see dio_object_set_world_index */
} dio_camera;

/* A pinhole camera in pixels, as in OpenCV: the top left pixel's centre is 0, 0. */
typedef struct dio_intrinsics {
    double fx, fy, cx, cy;
} dio_intrinsics;

/* The next two change only the fields that they name, or on failure none. `error` may be null. */

/* Which way a camera's own axes point. +X is to the right in both. */
typedef enum dio_camera_axes {
    DIO_AXES_OPENCV, /* +Y down and +Z ahead, as in ROS's optical frames */
    DIO_AXES_OPENGL  /* +Y up and -Z ahead, as in glTF, Blender and MuJoCo */
} dio_camera_axes;

/* Sets eye, target and up from a rigid 4 x 4 matrix, given row by row. */
DIO_API bool dio_camera_set_pose(dio_camera *camera, const double world_from_camera[16],
                                 dio_camera_axes axes, dio_error *error);

/* A rectangle in the world: its middle, and its sides from left to right and from bottom to top. */
typedef struct dio_rectangle {
    dio_point center;
    dio_vec3 across, upward;
} dio_rectangle;

/* See engine.h. */
struct dio_view_desc;

/* Sets the camera's target, up and near_clip and the view's intrinsics, in perspective, so that
 * from the camera's eye the view shows just what lies beyond the rectangle, as for a mirror, a
 * portal or a projection wall. An eye behind the rectangle sees `across` run from right to left. */
DIO_API bool dio_camera_look_through(dio_camera *camera, struct dio_view_desc *view,
                                     dio_rectangle window, dio_error *error);

/* Moves `camera` so that it shows all of `bounds` in a view of `aspect` (width / height). It keeps
 * its lens and its direction; if eye and target coincide, it looks from the front, a little to the
 * right and above. An orthographic camera also gets the height that fits. */
DIO_API dio_camera dio_camera_frame(dio_camera camera, dio_bounds bounds, float aspect);

/* Gives the object a camera in its own space, or takes it away (null). If eye and target coincide
 * it looks along -Z with +Y up, as in glTF. */
DIO_API bool dio_object_set_camera(dio_scene *scene, dio_object object, const dio_camera *camera);

/* The object's camera in world space. False, with no error recorded, if it carries none. */
DIO_API bool dio_object_camera(dio_scene *scene, dio_object object, dio_camera *out);

#endif
