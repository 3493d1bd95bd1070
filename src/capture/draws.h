/* A draw as a capture holds it. */
#ifndef DIORAMA_CAPTURE_DRAWS_H
#define DIORAMA_CAPTURE_DRAWS_H

#include "packet/fields.h"

#include <diorama/capture.h>

/* Views are numbered from 1. A frame is a list of these. */
typedef struct recorded_draw {
    uint32_t view;
    dio_camera camera;
    dio_view_desc settings;
    uint32_t onto;
    int32_t x, y;
    bool only_drawn_onto; /* so it has no camera */
} recorded_draw;

extern const field_table draw_fields;

/* False, with the cause, if a flag or the number of a view is out of range. */
bool draws_check(const recorded_draw *draws, size_t count, dio_error *error);

/* The one that stands for the frame: the last that is not laid over another, and if
 * possible fills no target. */
const recorded_draw *main_draw(const recorded_draw *draws, size_t count);

#endif
