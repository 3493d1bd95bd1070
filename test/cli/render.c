/* squares.gltf has two unlit squares, 2 m wide and facing +Z: a red one centred on -2, 0, 0 and a
 * blue one on 2, 1, -3. */
#include "shell.h"

#include <tinyexr.h>

#include <stdio.h>
#include <stdlib.h>

/* Linear 0.2 is 1.055 * 0.2^(1 / 2.4) - 0.055 = 0.4845 in sRGB, which is 124 of 255. */
#define RED 0xff7c00ffu
#define BLUE 0x0000ffffu
#define BACKDROP 0x336699ffu

#define RENDER                                                                                     \
    "diorama render squares.gltf -o a.png --samples 1 --tonemap none --background 336699" UNSHADED

/* 8 pixels a metre, with the origin in the middle. */
#define FRONT RENDER "--size 64x48 --ortho 6 --eye 0,0,10 --target 0,0,0 "

enum { WIDTH = 64, HEIGHT = 48 };

static uint32_t front_color(uint32_t x, uint32_t y) {
    if (x >= 8 && x < 24 && y >= 16 && y < 32) return RED;
    return x >= 40 && x < 56 && y >= 8 && y < 24 ? BLUE : BACKDROP;
}

/* Its rows run from the bottom, and the negative scale means little-endian. */
static void read_pfm(const char *path, float depth[HEIGHT][WIDTH]) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const char *const header[] = {"Pf\n", "64 48\n", "-1"};
    for (int i = 0; i < 3; i++) {
        char line[32] = "";
        assert_non_null(fgets(line, sizeof line, file));
        assert_contains(line, header[i]);
    }
    for (int y = HEIGHT - 1; y >= 0; y--)
        assert_int_equal(fread(depth[y], sizeof(float), WIDTH, file), WIDTH);
    fclose(file);
}

TEST(colours_ids_and_depth_follow_the_arithmetic) {
    outcome result = succeed(FRONT "--ids ids.png --depth depth.pfm --validate");
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "");

    dio_image color = load_png("a.png"), ids = load_png("ids.png");
    float depth[HEIGHT][WIDTH];
    read_pfm("depth.pfm", depth);
    uint32_t red_id = pixel_at(&ids, 16, 24) >> 8, blue_id = pixel_at(&ids, 48, 16) >> 8;
    assert_true(red_id != 0 && blue_id != 0 && red_id != blue_id);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t x = i % WIDTH, y = i / WIDTH, expected = front_color(x, y);
        assert_int_equal(pixel_at(&color, x, y), expected);
        assert_int_equal(pixel_at(&ids, x, y) >> 8,
                         (expected == RED) * red_id + (expected == BLUE) * blue_id);
        if (expected == BACKDROP)
            assert_true(isinf(depth[y][x]));
        else
            assert_near(depth[y][x], expected == RED ? 10 : 13, 1e-3);
    }
    dio_image_destroy(&color);
    dio_image_destroy(&ids);
}

TEST(engine_settings_change_no_pixel) {
    succeed(FRONT "&& " FRONT "-o b.png --no-occlusion --no-lod --rasterizer compute && " FRONT
                  "-o c.png --rasterizer hardware --large-triangle 4 && cmp a.png b.png && "
                  "cmp a.png c.png");
}

/* From 4 m at 90 degrees the view is 8 m high, so the 2 m square takes 16 of its 64 pixels. */
TEST(field_of_view_is_vertical_degrees) {
    succeed(RENDER "--size 96x64 --fov 90 --eye -2,0,4 --target -2,0,0");
    assert_int_equal(count_color("a.png", RED), 16 * 16);
}

/* Linear 0.5 is 188 in sRGB, and 0.1 is 89. */
TEST(exposure_and_transparency) {
    succeed(FRONT "--background transparent --exposure -1");
    assert_int_equal(pixel_of("a.png", 0, 0) & 0xff, 0);
    assert_int_equal(pixel_of("a.png", 16, 24), 0xbc5900ffu);
}

/* The square's edges fall on pixel centres, so more than one sample leaves them part covered. */
TEST(edges_are_smooth_by_default) {
    succeed("diorama render squares.gltf -o a.png --background transparent --size 64x48 --ortho 6 "
            "--eye 0.0625,0,10 --target 0.0625,0,0");
    assert_near(pixel_of("a.png", 7, 24) & 0xff, 128, 32);
}

TEST(the_default_camera_shows_everything) {
    succeed(RENDER "--size 64x48");
    assert_true(count_color("a.png", RED) > 50 && count_color("a.png", BLUE) > 25);
    for (uint32_t y = 0; y < HEIGHT; y++) {
        assert_int_equal(pixel_of("a.png", 0, y), BACKDROP);
        assert_int_equal(pixel_of("a.png", WIDTH - 1, y), BACKDROP);
    }
}

/* Each shows 4 m, so its square takes half of the width and of the height. */
TEST(cameras_of_the_file) {
    succeed(RENDER "--size 32x32 --camera 'at red'");
    assert_int_equal(count_color("a.png", RED), 16 * 16);
    succeed(RENDER "--size 32x32 --camera 1");
    assert_int_equal(count_color("a.png", BLUE), 16 * 16);
}

/* From just beside the Z axis on the +X side, Z up puts -X at the top of the picture. */
TEST(z_up) {
    succeed(RENDER "--size 64x64 --ortho 8 --eye 1,0,100 --target 0,0,0 --z-up");
    assert_int_equal(pixel_of("a.png", 32, 16), RED);
}

/* Half a turn on, the red square is seen from behind, on the right. */
TEST(turntable) {
    succeed(FRONT "--turntable 2 --ids ids.png");
    assert_int_equal(pixel_of("a_0000.png", 16, 24), RED);
    assert_int_equal(pixel_of("a_0001.png", 48, 24), RED);
    assert_true(file_exists("ids_0001.png"));
    assert_false(file_exists("a.png") || file_exists("a_0002.png"));
}

TEST(stats_of_several_files) {
    outcome stats = succeed(FRONT "squares.gltf --stats --no-occlusion --no-lod");
    assert_json(&stats, ".objects == 4 and .objects_drawn == 4 and .triangles_drawn == 8");
    assert_json(&stats, "(.device | length > 0) and (.passes | length > 0 and all(. >= 0))");
}

/* From above, the squares are edge on, and the axes cross in the middle of the picture. */
TEST(the_grid_is_drawn_only_when_asked_for) {
    succeed(RENDER "--size 65x65 --ortho 4 --eye 0,10,0 --target 0,0,0");
    assert_int_equal(count_color("a.png", BACKDROP), 65 * 65);
    succeed(RENDER "--size 65x65 --ortho 4 --eye 0,10,0 --target 0,0,0 --grid");
    uint32_t on_x_axis = pixel_of("a.png", 40, 32);
    assert_true(on_x_axis >> 24 > (on_x_axis >> 8 & 0xff));
}

TEST(an_unknown_device_is_named) {
    assert_refused(FRONT "--device abacus", 1, "abacus");
}

/* The red square's corners are at 10 + 40 (x + 2) / 10 across and 30 - 80 y / 10 down. */
TEST(intrinsics_place_each_pixel_and_normals_face_the_eye) {
    succeed(RENDER "--size 64x48 --intrinsics 40,80,10.25,30.25 --eye -2,0,10 --target -2,0,0 "
                   "--normals normals.pfm");
    dio_image color = load_png("a.png");
    for (uint32_t i = 0; i < 20 * HEIGHT; i++) {
        uint32_t x = i % 20, y = i / 20;
        assert_int_equal(pixel_at(&color, x, y),
                         x >= 7 && x <= 14 && y >= 23 && y <= 38 ? RED : BACKDROP);
    }
    dio_image_destroy(&color);
    float normals[HEIGHT][WIDTH][3];
    FILE *file = fopen("normals.pfm", "rb");
    assert_true(file && fseek(file, -(long)sizeof normals, SEEK_END) == 0 &&
                fread(normals, sizeof normals, 1, file) == 1);
    fclose(file);
    assert_near(normals[HEIGHT - 1 - 30][10][2], 1, 1e-3);
    assert_near(normals[0][0][2], 0, 0);
    assert_refused(RENDER "--intrinsics 40,0,1,1", 2, "--intrinsics");
    assert_refused(RENDER "--intrinsics 40,40,1,1 --fov 30", 2, "--fov");
}

/* The squares are unlit, so paths find just their colours. */
TEST(the_path_tracer_draws_with_no_vulkan_device) {
    need_tracer();
    succeed("VK_DRIVER_FILES=/absent " FRONT "--engine path");
    assert_int_equal(pixel_of("a.png", 16, 24), RED);
}

/* One stop up, the red square is 2, 0.4, 0. */
TEST(an_exr_file_holds_linear_light_above_one) {
    succeed("diorama render squares.gltf -o a.exr --samples 1 --exposure 1 --size 64x48 --ortho 6 "
            "--eye 0,0,10 --target 0,0,0" UNSHADED);
    float *rgba;
    int width, height;
    assert_int_equal(LoadEXR(&rgba, &width, &height, "a.exr", NULL), TINYEXR_SUCCESS);
    assert_true(width == WIDTH && height == HEIGHT);
    const float *red = rgba + (size_t)4 * (24 * WIDTH + 16),
                *blue = rgba + (size_t)4 * (10 * WIDTH + 48);
    assert_near(red[0], 2, 0.01);
    assert_near(red[1], 0.4, 0.01);
    assert_near(red[3], 1, 0);
    assert_near(blue[2], 2, 0.01);
    free(rgba);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(colours_ids_and_depth_follow_the_arithmetic),
        IN_FOLDER(intrinsics_place_each_pixel_and_normals_face_the_eye),
        IN_FOLDER(the_path_tracer_draws_with_no_vulkan_device),
        IN_FOLDER(an_exr_file_holds_linear_light_above_one),
        IN_FOLDER(engine_settings_change_no_pixel),
        IN_FOLDER(field_of_view_is_vertical_degrees),
        IN_FOLDER(exposure_and_transparency),
        IN_FOLDER(edges_are_smooth_by_default),
        IN_FOLDER(the_default_camera_shows_everything),
        IN_FOLDER(cameras_of_the_file),
        IN_FOLDER(z_up),
        IN_FOLDER(turntable),
        IN_FOLDER(stats_of_several_files),
        IN_FOLDER(the_grid_is_drawn_only_when_asked_for),
        IN_FOLDER(an_unknown_device_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
