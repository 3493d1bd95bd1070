/* The transform gizmo: handles that move, rotate and scale things, at a constant size on screen.
 * Start from a zeroed dio_gizmo. Then, each frame:
 *
 *     dio_gizmo_place(&gizmo, scene, count, selection);
 *     dio_gizmo_change change = dio_gizmo_update(&gizmo, &viewport, mouse);
 *     dio_gizmo_apply(scene, count, selection, &change);
 *     dio_gizmo_draw(&gizmo, &viewport, dio_scene_debug(scene), 0);
 *
 * For things that are not objects, set `frame` and `shown` and use the change yourself. */
#ifndef DIORAMA_GIZMO_H
#define DIORAMA_GIZMO_H

#include "controls.h"
#include "debug.h"

/* What dragging a handle does. */
typedef enum dio_gizmo_tool { DIO_GIZMO_MOVE, DIO_GIZMO_ROTATE, DIO_GIZMO_SCALE } dio_gizmo_tool;

/* The parts of a gizmo that can be dragged. */
typedef enum dio_gizmo_handle {
    DIO_HANDLE_NONE,
    DIO_HANDLE_X, /* along the axis, or about it */
    DIO_HANDLE_Y,
    DIO_HANDLE_Z,
    DIO_HANDLE_YZ, /* in the plane: for moving and scaling */
    DIO_HANDLE_ZX,
    DIO_HANDLE_XY,
    DIO_HANDLE_VIEW /* moves across the picture, rotates about the line of sight, scales evenly */
} dio_gizmo_handle;

/* A drag from its start until now. */
typedef struct dio_gizmo_drag {
    dio_gizmo_tool tool;
    dio_affine start;  /* where the gizmo was, and the unit axes of its handles */
    dio_point grabbed; /* from there to where the handle was taken hold of */
    dio_point offset;  /* world metres */
    double angle;      /* radians, which may pass a full turn */
    double free_angle; /* the same before snapping */
    double factor;     /* of scaling */
} dio_gizmo_drag;

/* The program owns this, and there is nothing in it to free. */
typedef struct dio_gizmo {
    /* Settings. A drag keeps the tool and the axes that it began with. */
    dio_gizmo_tool tool;
    bool local;         /* use the frame's axes rather than the world's, as scaling always does */
    float size;         /* the length of an axis in pixels. Zero: 96 */
    double move_step;   /* a drag snaps to multiples of these from its start. Zero: it does not */
    double rotate_step; /* radians */
    double scale_step;  /* 0.1 gives factors of 0.9, 1, 1.1 and so on */

    bool shown;
    dio_affine frame; /* where it is. Its axes may have any length; all zero: the world's */

    /* Kept by dio_gizmo_update. */
    dio_gizmo_handle handle; /* under the mouse or being dragged; if so, a click is the gizmo's */
    bool dragging;
    bool mouse_was_down;
    dio_gizmo_drag drag;
} dio_gizmo;

/* The mouse, as one update sees it. */
typedef struct dio_gizmo_mouse {
    dio_vec2 pixel; /* see dio_viewport_pixel */
    bool down;      /* a drag starts when this turns true over a handle */
    bool cancel;    /* ends a drag, with the change that undoes it */
} dio_gizmo_mouse;

/* What one update did: scale along the pivot's axes, rotate about its origin, then move. */
typedef struct dio_gizmo_change {
    bool changed; /* if not, the rest is zero */
    dio_affine pivot;
    dio_point scale;  /* factors, above zero */
    dio_point axis;   /* in the world, of length 1 */
    double angle;     /* radians */
    dio_point offset; /* world metres */
} dio_gizmo_change;

/* Puts the gizmo at the mean of the objects' origins, with the last one's axes; with no objects it
 * is hidden. During a drag it stays where it is. A stale id is the scene's error, and hides it. */
DIO_API bool dio_gizmo_place(dio_gizmo *gizmo, dio_scene *scene, size_t count,
                             const dio_object *objects);

/* Takes the mouse's state, and says how things are to change since the update before. */
DIO_API dio_gizmo_change dio_gizmo_update(dio_gizmo *gizmo, const dio_viewport *viewport,
                                          dio_gizmo_mouse mouse);

/* Changes the objects in world space, whatever their parents; all or nothing. One that is listed
 * twice, or along with an ancestor, still changes once. Objects cannot shear, so one that is askew
 * to a stretch, or turned under a stretched parent, comes as near as it can. */
DIO_API bool dio_gizmo_apply(dio_scene *scene, size_t count, const dio_object *objects,
                             const dio_gizmo_change *change);

/* Draws it over everything, as debug shapes of a group; zero is for one commit. */
DIO_API bool dio_gizmo_draw(const dio_gizmo *gizmo, const dio_viewport *viewport, dio_debug *list,
                            uint32_t group);

#endif
