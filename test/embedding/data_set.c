/* The data-set example's files, against each other and against the scene's arithmetic. */
#include "check.h"

#include <diorama/assets.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 240, TABLE = 1, RED_CUBE = 2, BARE_COLUMN = 58 };

static dio_image load_picture(const char *path) {
    dio_image image = {0};
    assert_true(dio_image_load(path, &image, NULL) && image.width == WIDTH &&
                image.height == HEIGHT);
    assert_int_equal(remove(path), 0);
    return image;
}

/* A PFM ends with its rows, from the bottom up. */
static float depth_at(const char *path, long x, long y) {
    float depth = 0;
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, 4 * (x - (y + 1) * WIDTH), SEEK_END), 0);
    assert_int_equal(fread(&depth, sizeof depth, 1, file), 1);
    fclose(file);
    return depth;
}

static void check_frame(const char *command) {
    assert_int_equal(system(command), 0);
    dio_image color = load_picture("color_000.png"), ids = load_picture("ids_000.png");
    int cube = 0, red = 0;
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i += 4) {
        cube += ids.pixels[i] == RED_CUBE;
        red += ids.pixels[i] == RED_CUBE && color.pixels[i] > 1.5 * color.pixels[i + 1];
    }
    assert_true(cube > 1000 && red > 0.95 * cube);

    /* The camera, 2.8 m up and 3.8 m back, aims 0.1 m under the table's top. */
    assert_int_equal(ids.pixels[4 * (HEIGHT / 2 * WIDTH + BARE_COLUMN)], TABLE);
    assert_near(depth_at("depth_000.pfm", BARE_COLUMN, HEIGHT / 2), hypot(2.8, 3.8) * 2.7 / 2.8,
                0.02);
    dio_image_destroy(&color);
    dio_image_destroy(&ids);
}

TEST(the_vulkan_engine_labels_what_it_draws) {
    check_frame("'" EXAMPLE "'");
}

TEST(the_ray_traced_engine_does_so_with_no_driver) {
    if (!HAS_EMBREE) skip();
    check_frame("VK_ICD_FILENAMES=none VK_DRIVER_FILES=none '" EXAMPLE "' trace");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vulkan_engine_labels_what_it_draws),
        cmocka_unit_test(the_ray_traced_engine_does_so_with_no_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
