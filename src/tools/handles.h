/* The shapes of a gizmo's handles, which drawing and the mouse share. */
#ifndef DIORAMA_TOOLS_HANDLES_H
#define DIORAMA_TOOLS_HANDLES_H

#include "sight.h"

#include <diorama/gizmo.h>

enum { RING_SEGMENTS = 64 };

/* A gizmo as one viewport sees it. */
typedef struct layout {
    const dio_viewport *viewport;
    sight sight;
    dio_gizmo_tool tool;
    bool dragging;
    dio_point origin, axes[3];
    dio_point to_eye;
    double pixels, metres; /* the length of an axis */
} layout;

/* False if the gizmo cannot be seen. */
bool layout_gizmo(const dio_gizmo *gizmo, const dio_viewport *viewport, layout *out);

static inline bool is_plane(dio_gizmo_handle handle) {
    return handle >= DIO_HANDLE_YZ && handle <= DIO_HANDLE_XY;
}

/* The number of a handle's axis, or of the axis that its plane is across. */
static inline int axis_number(dio_gizmo_handle handle) {
    return ((int)handle - DIO_HANDLE_X) % 3;
}

/* That axis; for the view's handle, the way back along the view axis. */
dio_point handle_axis(const layout *gizmo, dio_gizmo_handle handle);

/* A line through world points. It has none where the handle is too foreshortened to use. */
typedef struct stroke {
    size_t count;
    dio_point points[RING_SEGMENTS + 1];
} stroke;

stroke handle_stroke(const layout *gizmo, dio_gizmo_handle handle);

dio_gizmo_handle handle_at(const layout *gizmo, dio_vec2 pixel);

#endif
