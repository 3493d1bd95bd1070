/* Rooms beside Cycles's pictures of them, from bench/cycles.py. */
#include "support/rooms.h"

enum { BLOCK = 4, WIDTH = 64 * BLOCK, HEIGHT = 36 * BLOCK };

/* In sRGB levels. Each pixel of the reference is the mean light of a block. */
static double mean_difference(const picture *p, const dio_image *reference) {
    const size_t count = (size_t)3 * reference->width * reference->height;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t x = (uint32_t)(i / 3 % reference->width), y = (uint32_t)(i / 3 / reference->width);
        double light = 0;
        for (uint32_t at = 0; at < BLOCK * BLOCK; at++) {
            uint32_t column = BLOCK * x + at % BLOCK, row = BLOCK * y + at / BLOCK;
            const pixel *color = &p->color[place_of(p, column, row)];
            light += linear_light(((const uint8_t *)color)[i % 3]);
        }
        uint8_t expected = reference->pixels[i / 3 * 4 + i % 3];
        total += fabs(srgb_level(light / (BLOCK * BLOCK)) - expected);
    }
    return total / (double)count;
}

static void check_room(rig *r, const char *model, const char *reference_path) {
    light_evenly(r->scene, 1);
    dio_object root = dio_spawn(r->scene, dio_model_load(r->scene, model), NULL);
    dio_camera camera;
    assert_true(dio_object_camera(r->scene, dio_object_find(r->scene, root, "camera"), &camera));
    dio_image reference;
    assert_true(dio_image_load(reference_path, &reference, NULL));
    dio_view_desc desc = {WIDTH, HEIGHT, 8, .tonemap = DIO_TONEMAP_NONE};
    picture still = draw_once(r, desc, camera);
    desc.temporal = true;
    screen s = open_screen(r, desc);
    picture moving = {0};
    for (int left = 29; left >= 0; left--) {
        dio_camera nearing = camera;
        nearing.eye.y += 0.01 * left;
        moving = draw(r, s, nearing);
    }
    double levels[] = {mean_difference(&still, &reference), mean_difference(&moving, &reference)};
    dio_image_destroy(&reference);
    print_message("a still is %.1f levels off, and a moving view %.1f\n", levels[0], levels[1]);
    assert_in_picture(&still, levels[0] <= 5, "the still is too far from Cycles");
    assert_in_picture(&moving, levels[1] <= 9, "the moving view is too far from Cycles");
}

PICTURE_TEST(a_room_lit_through_a_window) {
    check_room(r, ROOMS "window.gltf", ROOMS "window.png");
}

PICTURE_TEST(a_room_lit_through_a_doorway) {
    check_room(r, ROOMS "doorway.gltf", ROOMS "doorway.png");
}

PICTURE_TEST(a_room_with_a_polished_floor) {
    check_room(r, ROOMS "polished.gltf", ROOMS "polished.png");
}

PICTURE_TEST(a_furnished_flat) {
    check_room(r, ROOMS "flat.gltf", ROOMS "flat.png");
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[] = {
        picture_test(a_room_lit_through_a_window),
        picture_test(a_room_lit_through_a_doorway),
        picture_test(a_room_with_a_polished_floor),
        picture_test(a_furnished_flat),
    };
    return run_picture_tests(argc, argv, tests, COUNT_OF(tests));
}
