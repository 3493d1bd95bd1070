/* Public test models of alpha modes and of primitive modes, against what their authors describe. */
#include "support/marks.h"
#include "support/ray_caster.h"

#include <stdio.h>
#include <sys/stat.h>

static void load_alone(rig *r, const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) skip();
    rig_new_scene(r);
    assert_false(dio_is_null(dio_spawn(r->scene, dio_model_load(r->scene, path), NULL)));
}

static double alpha_at(const picture *p, dio_camera camera, double x, double y) {
    vector at = place_in_view(camera, p->width, p->height, (vector){x, y, 0});
    return p->color[place_of(p, (uint32_t)at.x, (uint32_t)at.y)].a / 255.0;
}

/* Five panels 1.5 m apart share a texture whose alpha grows downward. Green arrows beside the last
 * three point at where it is 0.25, 0.5 and 0.75. */
PICTURE_TEST(each_alpha_mode_treats_one_ramp_in_its_own_way) {
    const double arrows[] = {1.457, 1.068, 0.682};
    load_alone(r, DIORAMA_DATA "/khronos/AlphaBlendModeTest/glTF-Binary/AlphaBlendModeTest.glb");
    dio_object_set_hidden(r->scene, dio_object_find(r->scene, (dio_object){0}, "Bed"), true);
    dio_view_desc view = plain_view(500, 150);
    view.background = DIO_BACKGROUND_TRANSPARENT;
    dio_camera camera = {{0, 1, 5}, {0, 1, 0}, .ortho_height = 2.4f};
    picture p = draw_once(r, view, camera);
    for (int step = 0; step < 30; step++) {
        double y = 0.3 + 0.05 * step;
        assert_near(alpha_at(&p, camera, -2.9, y), 1, 0);
        assert_near(alpha_at(&p, camera, -1.4, y),
                    0.5 + 0.5 * (arrows[1] - y) / (arrows[0] - arrows[2]), 0.03);
        for (int i = 0; i < 3; i++)
            if (fabs(y - arrows[i]) > 0.04)
                assert_near(alpha_at(&p, camera, 0.1 + 1.5 * i, y), y < arrows[i], 0);
    }
}

/* Corner 0 is the middle of a hexagon, and the rest go round it from the lower right. */
static vector hexagon_corner(double x, double y, int corner) {
    double angle = (corner - 1.5) * DIO_PI / 3, reach = corner != 0;
    return (vector){x + reach * cos(angle), y + reach * sin(angle), 0};
}

PICTURE_TEST(one_hexagon_is_drawn_in_all_seven_modes) {
    load_alone(r, DIORAMA_DATA "/khronos/MeshPrimitiveModes/glTF/MeshPrimitiveModes.gltf");
    stroke strokes[7 + 6 + 7 + 6];
    size_t count = 0;
    for (int i = 0; i < 7; i++) {
        strokes[count++] = (stroke){hexagon_corner(0, 3, i), hexagon_corner(0, 3, i)};
        strokes[count++] = (stroke){hexagon_corner(0, 0, i), hexagon_corner(0, 0, (i + 1) % 7)};
        if (i == 0) continue;
        strokes[count++] = (stroke){hexagon_corner(-2, 0, 0), hexagon_corner(-2, 0, i)};
        strokes[count++] = (stroke){hexagon_corner(2, 0, i - 1), hexagon_corner(2, 0, i)};
    }
    dio_camera upper = {{0, 1.5, 5}, {0, 1.5, 0}, .ortho_height = 6.1f};
    picture p = draw_once(r, plain_view(160, 160), upper);
    assert_strokes(&p, upper, strokes, count, 1);

    p = draw_once(r, plain_view(280, 120), (dio_camera){{0, -3, 5}, {0, -3, 0}, .ortho_height = 3});
    assert_near(pixels_covered(&p), 3 * 1.5 * sqrt(3) * 40 * 40, 150);
}

PICTURE_TEST(points_lines_loops_and_strips_trace_the_outline_of_their_samples) {
    const vector corners[] = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.3, 0}, {-0.5, 0.5, 0}};
    stroke outline[4];
    for (int i = 0; i < 4; i++) outline[i] = (stroke){corners[i], corners[(i + 1) % 4]};
    const int numbers[] = {0, 1, 2, 3, 7, 8, 9, 10};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char path[4096];
        snprintf(path, sizeof path,
                 "%s/asset-generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_%02d.gltf", DIORAMA_DATA,
                 numbers[i]);
        load_alone(r, path);
        dio_camera camera = {.eye = {0, 0, 1.3}, .fov = 0.8f};
        picture p = draw_once(r, plain_view(128, 128), camera);
        assert_strokes(&p, camera, outline, 4, 1);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(each_alpha_mode_treats_one_ramp_in_its_own_way),
        picture_test(one_hexagon_is_drawn_in_all_seven_modes),
        picture_test(points_lines_loops_and_strips_trace_the_outline_of_their_samples),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
