/* Picks, clips and light. slider.gltf has an unlit red square, 2 m wide, at the origin and facing
 * +Z. In 2 s its clips take it 4 m "right" or 2 m "up". Its variant is white, and lit. */
#include "shell.h"

#include <stdio.h>

#define RED 0xff0000ffu
#define BLACK 0x000000ffu

/* 8 pixels a metre, with the origin in the middle. */
#define FRONT " --size 64x48 --ortho 6 --eye 0,0,10 --target 0,0,0 "
#define PLAIN " -o a.png --samples 1 --tonemap none --background 000000 "
#define LIT_SLIDER "diorama render slider.gltf" PLAIN
#define SLIDER LIT_SLIDER UNSHADED

/* A Radiance file of 2x1 pixels, each as four octal bytes. */
#define PANORAMA(pixels)                                                                           \
    "printf '#?RADIANCE\\nFORMAT=32-bit_rle_rgbe\\n\\n-Y 1 +X 2\\n" pixels "' >sky.hdr && "
#define QUARTER "\\200\\200\\200\\177"
#define DARK "\\0\\0\\0\\0"

static void assert_position(const outcome *pick, const char *expected) {
    char condition[256];
    snprintf(condition, sizeof condition,
             "[.position, %s] | transpose | all(.[0] - .[1] | fabs < 0.001)", expected);
    assert_json(pick, condition);
}

/* Pixels that are clearly less red than the first. */
static uint32_t count_dim(const char *path) {
    dio_image image = load_png(path);
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        count += image.pixels[4 * i] + 24 < image.pixels[0];
    dio_image_destroy(&image);
    return count;
}

TEST(a_pick_follows_the_arithmetic) {
    outcome pick = succeed("diorama pick slider.gltf squares.gltf --at 48,12" FRONT);
    assert_json(&pick, ".hit and .name == \"blue\" and .model == \"squares.gltf\"");
    assert_json(&pick, "(.depth - 13 | fabs < 0.001) and .normal[2] > 0.999 and .triangle == 1");
    assert_position(&pick, "[2.0625, 1.4375, -3]");

    succeed("diorama render slider.gltf squares.gltf --ids ids.png" PLAIN UNSHADED FRONT);
    char same_id[32];
    snprintf(same_id, sizeof same_id, ".id == %u", pixel_of("ids.png", 48, 12) >> 24);
    assert_json(&pick, same_id);
}

/* A disc of 360 slices, 32 pixels across: how many remain depends on the error that is allowed. */
TEST(a_pick_meets_the_detail_that_render_draws) {
    succeed("awk 'BEGIN { for (i = 0; i < 360; i++) { a = i / 57.2958; face = face \" \" i + 1; "
            "print \"v\", 2 * cos(a), 2 * sin(a), 0 } print \"f\" face }' >disc.obj");
    succeed("diorama render disc.obj -o a.png --ids drawn.png" UNSHADED FRONT "&& "
            "diorama pick disc.obj --at 0,0 --capture pick.capture" FRONT "&& "
            "diorama replay pick.capture -o a.png --ids picked.png && cmp drawn.png picked.png");
}

/* The square's last column is 39. */
TEST(misses_and_the_radius) {
    assert_string_equal(succeed("diorama pick slider.gltf --at 42,24" FRONT).out,
                        "{\"hit\": false}\n");
    assert_string_equal(succeed("diorama pick slider.gltf --at -1,99" FRONT).out,
                        "{\"hit\": false}\n");
    outcome near = succeed("diorama pick slider.gltf --at 42,24 --radius 3" FRONT);
    assert_json(&near, ".name == \"slider\" and .pixel == [39, 24]");
}

/* At 3.5 s the clip has looped, and is at 1.5 s. */
TEST(clips_by_name_or_number_and_time) {
    outcome pick = succeed("diorama pick slider.gltf --clip right --time 3.5 --at 56,24" FRONT);
    assert_position(&pick, "[3.0625, -0.0625, 0]");
    succeed(SLIDER FRONT "--clip 1 --time 1");
    assert_int_equal(pixel_of("a.png", 32, 8), RED);
    assert_int_equal(pixel_of("a.png", 32, 24), BLACK);
}

TEST(cameras_follow_the_pose) {
    succeed(SLIDER "--size 32x32 && " SLIDER "--size 32x32 -o b.png --clip right --time 1.5 && "
                   "cmp a.png b.png");
    succeed(SLIDER "--size 32x32 --camera follower --clip right --frames 3:3 --fps 2");
    assert_int_equal(pixel_of("a_0003.png", 8, 8), RED);
    assert_int_equal(pixel_of("a_0003.png", 7, 8), BLACK);
}

/* More frames than there are threads to encode them. */
TEST(any_range_of_frames_gives_the_same_pictures) {
    succeed(SLIDER "--size 48x32 --clip right --fps 6 --frames 0:11 && " SLIDER
                   "--size 48x32 --clip right --fps 6 --frames 10:11 -o b.png && "
                   "cmp a_0010.png b_0010.png && cmp a_0011.png b_0011.png && "
                   "! cmp -s a_0010.png a_0011.png");
    assert_false(file_exists("b_0009.png") || file_exists("a_0012.png"));
    succeed(SLIDER FRONT "--clip right --fps 4 --frames 1:2");
    assert_int_equal(pixel_of("a_0002.png", 47, 24), RED);
    assert_int_equal(pixel_of("a_0002.png", 48, 24), BLACK);
}

/* White under an even 0.25 shows as 0.25, which is 137 in sRGB. The sun would add to that. */
TEST(a_panorama_is_the_only_light) {
    succeed(PANORAMA(QUARTER QUARTER) SLIDER FRONT "--variant matte --env sky.hdr");
    assert_near(pixel_of("a.png", 32, 24) >> 16 & 0xff, 137, 3);
}

/* The panorama's right half, which lies toward +Z, is the bright one. */
TEST(a_panorama_turns) {
    succeed(PANORAMA(DARK QUARTER) SLIDER FRONT
            "--variant 0 --env sky.hdr && " SLIDER FRONT
            "--variant 0 --env sky.hdr --env-rotation 180 -o b.png");
    assert_true(pixel_of("a.png", 32, 24) >> 24 > (pixel_of("b.png", 32, 24) >> 24) + 30);
}

#define FROM_ABOVE " --size 32x32 --ortho 8 --eye 0,10,0 --target 0,0,0 --background ffffff "

/* From above the square is edge on, so all that shows is its shadow, of under 192 pixels. */
TEST(the_ground_shows_only_shadows) {
    succeed(LIT_SLIDER FROM_ABOVE "--ground");
    assert_in_range(count_color("a.png", 0xffffffffu), 32 * 32 - 192, 32 * 32 - 8);
}

/* A wall stands on a floor that fills the picture. */
TEST(shadows_can_be_left_out) {
    succeed("printf 'v -9 0 -9\\nv -9 0 9\\nv 9 0 9\\nv 9 0 -9\\nf 1 2 3 4\\n"
            "v -2 0 0\\nv 2 0 0\\nv 0 3 0\\nf 5 6 7\\n' >wall.obj && "
            "diorama render wall.obj" PLAIN FROM_ABOVE UNSHADED "&& "
            "diorama render wall.obj" PLAIN FROM_ABOVE "--no-ambient-occlusion -o b.png");
    assert_true(count_dim("a.png") == 0 && count_dim("b.png") >= 8);
}

TEST(the_normals_mode) {
    succeed(SLIDER FRONT "--mode normals");
    uint32_t shown = pixel_of("a.png", 32, 24);
    assert_near(shown >> 24, 127.5, 1);
    assert_int_equal(shown >> 8 & 0xff, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_pick_follows_the_arithmetic),
        IN_FOLDER(a_pick_meets_the_detail_that_render_draws),
        IN_FOLDER(misses_and_the_radius),
        IN_FOLDER(clips_by_name_or_number_and_time),
        IN_FOLDER(cameras_follow_the_pose),
        IN_FOLDER(any_range_of_frames_gives_the_same_pictures),
        IN_FOLDER(a_panorama_is_the_only_light),
        IN_FOLDER(a_panorama_turns),
        IN_FOLDER(the_ground_shows_only_shadows),
        IN_FOLDER(shadows_can_be_left_out),
        IN_FOLDER(the_normals_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
