/* Picks that must not fail, and flat scenes in which their answers are plain. */
#ifndef DIORAMA_TEST_PICKS_H
#define DIORAMA_TEST_PICKS_H

#include "picture.h"
#include "props.h"

dio_pick pick(screen s, int32_t x, int32_t y);
dio_pick pick_within(screen s, int32_t x, int32_t y, uint32_t radius);
dio_pick collect(screen s, dio_pick_request request);
dio_selection select_box(screen s, int32_t x0, int32_t y0, int32_t x1, int32_t y1);

#define assert_picks(s, x, y, wanted) assert_true(dio_is_same(pick(s, x, y).object, wanted))
#define assert_at(actual, expected, metres)                                                        \
    assert_near(length_of(minus(actual, expected)), 0, metres)

/* A new plain view, drawn through pixel_camera. */
screen show_pixels(rig *r, uint32_t width, uint32_t height);

/* Across the columns from `left` up to `right` of such a view, if it is 16 pixels high. */
dio_object add_strip(rig *r, dio_material material, double left, double right, double z);

#endif
