/* Intrinsics, pose matrices and off-axis views, against the pinhole model's arithmetic. */
#include "support/picture.h"
#include "support/props.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 64 };

static const dio_intrinsics lens = {70, 90, 30.25, 40.5};

/* At 1, 2, 3, looking along +X with +Z up, in OpenCV's axes. */
static const double pose[16] = {0, 0, 1, 1, -1, 0, 0, 2, 0, -1, 0, 3, 0, 0, 0, 1};

/* A box whose near face is 4 m ahead, from -1 to 1.5 m to the right and from -1 to 0.5 m down. */
static dio_object add_board(rig *r) {
    return add_box(r->scene, unlit(r->scene, RED), (dio_point){5.0005, 1.75, 3.25},
                   (dio_vec3){0.001f, 2.5f, 1.5f});
}

static void assert_board_projected(const picture *p, dio_object board) {
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++) {
            double right = (x - lens.cx) / lens.fx * 4, down = (y - lens.cy) / lens.fy * 4;
            bool inside = right > -1 && right < 1.5 && down > -1 && down < 0.5;
            if (fabs(down + 1) < 1e-3 || fabs(down - 0.5) < 1e-3) continue;
            size_t at = place_of(p, x, y);
            assert_in_picture(p, p->ids[at] == (inside ? board.index : 0), "pixel %u, %u", x, y);
            if (inside) assert_near(p->depth[at], 4, 1e-4);
        }
}

static dio_camera posed(const double matrix[16], dio_camera_axes axes) {
    dio_camera camera = {0};
    assert_true(dio_camera_set_pose(&camera, matrix, axes, NULL));
    return camera;
}

PICTURE_TEST(a_calibrated_camera_projects_as_opencv_does) {
    dio_object board = add_board(r);
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    desc.intrinsics = lens;
    picture p = draw_once(r, desc, posed(pose, DIO_AXES_OPENCV));
    assert_board_projected(&p, board);

    const double flipped[16] = {0, 0, -1, 1, -1, 0, 0, 2, 0, 1, 0, 3, 0, 0, 0, 1};
    picture same = draw_once(r, desc, posed(flipped, DIO_AXES_OPENGL));
    assert_same_picture(&same, &p);
}

PICTURE_TEST(picks_and_the_viewport_follow_a_calibration) {
    add_board(r);
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    desc.intrinsics = lens;
    screen s = open_screen(r, desc);
    dio_viewport viewport = {posed(pose, DIO_AXES_OPENCV), WIDTH, HEIGHT, .intrinsics = lens};
    draw(r, s, viewport.camera);
    dio_pick pick;
    assert_true(dio_view_pick(s.engine, s.view, &(dio_pick_desc){50, 25}, &pick));
    dio_point expected = {5, 2 - (50 - lens.cx) / lens.fx * 4, 3 - (25 - lens.cy) / lens.fy * 4};
    assert_near(length_of(minus(pick.position, expected)), 0, 1e-3);
    dio_vec2 place;
    assert_true(dio_viewport_project(&viewport, expected, &place));
    assert_near(place.x, 50.5, 1e-3);
    assert_near(place.y, 25.5, 1e-3);
}

/* The wall's quarters fill the picture's, though the eye is far to one side. */
PICTURE_TEST(a_camera_that_looks_through_a_rectangle_shows_just_what_is_beyond_it) {
    dio_object quarters[4];
    for (int i = 0; i < 4; i++)
        quarters[i] = add_wall(r->scene, unlit(r->scene, RED), (dio_point){0, 0, -1e-3},
                               (dio_point){i % 2 ? 2 : -2, i / 2 ? -0.5 : 0.5, -1e-3});
    add_wall(r->scene, unlit(r->scene, BLUE), (dio_point){-9, -9, 0.1}, (dio_point){9, 9, 0.1});
    dio_view_desc desc = exact_view(WIDTH, HEIGHT);
    dio_camera camera = {.eye = {5, -2, 3}};
    assert_true(dio_camera_look_through(&camera, &desc, (dio_rectangle){{0}, {4}, {0, 1}}, NULL));
    picture p = draw_once(r, desc, camera);
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++)
            assert_in_picture(&p,
                              p.ids[place_of(&p, x, y)] ==
                                  quarters[2 * (2 * y / HEIGHT) + 2 * x / WIDTH].index,
                              "pixel %u, %u", x, y);
}

static void assert_pose_refused(size_t entry, double value, const char *cause) {
    double matrix[16];
    memcpy(matrix, pose, sizeof matrix);
    matrix[entry] = value;
    dio_camera camera = {.eye = {7}};
    dio_error error;
    assert_false(dio_camera_set_pose(&camera, matrix, DIO_AXES_OPENCV, &error));
    assert_contains(error.message, cause);
    assert_true(camera.eye.x == 7);
}

PICTURE_TEST(bad_calibrations_are_named_and_change_nothing) {
    assert_pose_refused(12, 1, "transposed");
    assert_pose_refused(2, -1, "mirrors");
    assert_pose_refused(2, 2, "scales");
    assert_pose_refused(3, NAN, "not finite");

    dio_view_desc desc = plain_view(WIDTH, HEIGHT);
    dio_error error;
    assert_false(dio_camera_look_through(&(dio_camera){0}, &desc, (dio_rectangle){{0}, {1}, {0, 1}},
                                         &error));
    assert_contains(error.message, "in its plane");
    assert_false(dio_camera_look_through(&(dio_camera){.eye.z = 1}, &desc,
                                         (dio_rectangle){{0}, {1}, {1, 1}}, &error));
    assert_contains(error.message, "right angles");

    screen s = open_screen(r, desc);
    const dio_intrinsics bad[] = {{70}, {-70, 70}, {70, 70, NAN}, {0, 0, 5, 5}, {INFINITY, 70}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        desc.intrinsics = bad[i];
        assert_refused(r, dio_view_update(s.engine, s.view, &desc), DIO_ERROR_ARGUMENT);
        assert_contains(r->last_error.message, "intrinsics");
    }
}

PICTURE_TEST(normals_and_linear_light_are_read_as_they_are) {
    dio_material glow = dio_material_create(
        r->scene,
        &(dio_material_desc){
            .color = {0, 0, 0, 1}, .metallic = 1, .roughness = 1, .emissive = {5, 2, 0.25f}});
    dio_object_create(
        r->scene, &(dio_object_desc){dio_mesh_sphere(r->scene, 20), glow, .position = {32, 32}});
    dio_view_desc desc = exact_view(64, 64);
    desc.tonemap = DIO_TONEMAP_LINEAR;
    desc.exposure = 1;
    desc.keeps_normals = true;
    screen s = open_screen(r, desc);
    draw(r, s, pixel_camera(64, 64));
    rig_new_scene(r); /* they are of the draw, whatever has been applied since */
    rig_commit(r);
    dio_vec3(*normals)[64] = rig_allocate(r, 64, sizeof *normals);
    dio_rgba(*colors)[64] = rig_allocate(r, 64, sizeof *colors);
    assert_true(dio_view_read_normals(s.engine, s.view, *normals) &&
                dio_view_read_linear(s.engine, s.view, *colors));
    vector expected = {10.5 / 20, 7.5 / 20};
    expected.z = sqrt(1 - dot(expected, expected));
    assert_near(length_of(minus(widen(normals[24][42]), expected)), 0, 0.01);
    assert_true(is_zero(widen(normals[0][0])));
    assert_near(colors[32][32].r, 10, 0.1);
    assert_near(colors[32][32].b, 0.5, 0.03);

    screen mapped = open_screen(r, plain_view(8, 8));
    draw(r, mapped, pixel_camera(8, 8));
    assert_refused(r, dio_view_read_linear(mapped.engine, mapped.view, *colors),
                   DIO_ERROR_ARGUMENT);
    assert_refused(r, dio_view_read_normals(mapped.engine, mapped.view, *normals),
                   DIO_ERROR_ARGUMENT);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_calibrated_camera_projects_as_opencv_does),
        picture_test(picks_and_the_viewport_follow_a_calibration),
        picture_test(a_camera_that_looks_through_a_rectangle_shows_just_what_is_beyond_it),
        picture_test(bad_calibrations_are_named_and_change_nothing),
        picture_test(normals_and_linear_light_are_read_as_they_are),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
