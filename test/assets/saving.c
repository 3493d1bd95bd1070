/* Pictures to files. Views come from an engine that draws two by two known pixels. */
#include "assets/fixture.h"

#include <diorama/engine_interface.h>
#include <stdlib.h>

enum { WIDTH = 37, HEIGHT = 23, COLOR_TYPE_OFFSET = 25 };

static void assert_saved(const char *path, const void *pixels, uint32_t width, uint32_t height) {
    dio_image image;
    assert_true(dio_image_load(path, &image, NULL));
    assert_true(image.width == width && image.height == height);
    assert_memory_equal(image.pixels, pixels, (size_t)width * height * 4);
    dio_image_destroy(&image);
}

FILE_TEST(png_is_exact_and_has_alpha_only_if_needed) {
    uint8_t pixels[WIDTH * HEIGHT * 4], file[2 * sizeof pixels];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 == 3 ? 255 : (uint8_t)random_below(&seed, 256);
    for (int opaque = 0; opaque < 2; opaque++) {
        pixels[sizeof pixels - 1] = opaque ? 255 : 254;
        assert_true(dio_image_save_png(&(dio_image){WIDTH, HEIGHT, pixels}, "a.png", NULL));
        assert_saved("a.png", pixels, WIDTH, HEIGHT);
        read_bytes("a.png", file, sizeof file);
        assert_int_equal(file[COLOR_TYPE_OFFSET], opaque ? 2 : 6);
    }
}

static const uint8_t colors[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
static const float depths[4] = {1, 2, 3, INFINITY};
static const uint32_t ids[4] = {0, 1, 0x030201, DIO_ID_BILLBOARD + 1};

static bool read_known(void *state, dio_view_state *view, dio_picture_kind kind, void *pixels) {
    const void *pictures[] = {
        [DIO_PICTURE_COLOR] = colors, [DIO_PICTURE_DEPTH] = depths, [DIO_PICTURE_IDS] = ids};
    memcpy(pixels, pictures[kind], sizeof colors);
    return !state && view;
}

static bool apply_nothing(void *state, const dio_packet *packet) {
    return !state && packet;
}

static bool draw_nothing(void *state, dio_view_state *view, const dio_lens *lens) {
    return !state && view && lens;
}

static void release_nothing(void *state, dio_view_state *view) {
    assert_true(!state && view);
}

FILE_TEST(a_view_as_colour_ids_and_depth) {
    dio_engine_calls calls = {.view_size = sizeof(dio_view_state),
                              .apply = apply_nothing,
                              .draw = draw_nothing,
                              .release_view = release_nothing,
                              .destroy = free,
                              .read = read_known};
    dio_engine *engine = dio_engine_create(&(dio_engine_desc){&calls, "known pixels"});
    dio_view view = dio_view_create(engine, &(dio_view_desc){.width = 2, .height = 2});
    assert_true(dio_view_draw(engine, view, &(dio_camera){.eye = {0, 0, 1}}));
    assert_true(dio_view_save_png(engine, view, "color.png"));
    assert_saved("color.png", colors, 2, 2);
    assert_true(dio_view_save_ids(engine, view, "ids.png"));
    assert_saved("ids.png", "\0\0\0\xFF\1\0\0\xFF\1\2\3\xFF\xFF\xFF\xFF\xFF", 2, 2);

    uint8_t file[64];
    assert_true(dio_view_save_depth(engine, view, "depth.pfm"));
    assert_int_equal(read_bytes("depth.pfm", file, sizeof file), 12 + sizeof depths);
    assert_memory_equal(file, "Pf\n2 2\n-1.0\n", 12);
    assert_memory_equal(file + 12, ((const float[]){3, INFINITY, 1, 2}), sizeof depths);

    assert_false(dio_view_save_depth(engine, view, "absent/depth.pfm"));
    assert_contains(dio_engine_error(engine), "absent/depth.pfm: cannot be written");
    dio_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(png_is_exact_and_has_alpha_only_if_needed),
        WITH_FIXTURE(a_view_as_colour_ids_and_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
