#include "picks.h"

dio_pick pick_within(screen s, int32_t x, int32_t y, uint32_t radius) {
    dio_pick found = {0};
    assert_true(dio_view_pick(s.engine, s.view, &(dio_pick_desc){x, y, radius}, &found));
    return found;
}

dio_pick pick(screen s, int32_t x, int32_t y) {
    return pick_within(s, x, y, 0);
}

dio_pick collect(screen s, dio_pick_request request) {
    dio_pick found = {0};
    assert_true(dio_engine_collect_pick(s.engine, request, true, &found));
    return found;
}

screen show_pixels(rig *r, uint32_t width, uint32_t height) {
    screen s = open_screen(r, plain_view(width, height));
    draw(r, s, pixel_camera(width, height));
    return s;
}

dio_object add_strip(rig *r, dio_material material, double left, double right, double z) {
    return add_wall(r->scene, material, (dio_point){left, 0, z}, (dio_point){right, 16, z});
}

dio_selection select_box(screen s, int32_t x0, int32_t y0, int32_t x1, int32_t y1) {
    dio_selection found = {0};
    assert_true(dio_view_pick_rectangle(s.engine, s.view, x0, y0, x1, y1, &found));
    return found;
}
