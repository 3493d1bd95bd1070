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
} dio_camera;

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
