/* The options of engineering views, on a cube from -1 to 1 whose heat rises from 10 to 50 along X.
 */
#include "shell.h"

/* At 10 pixels to the metre, with the origin in the middle. */
#define FRONT " --size 40x40 --eye 0,0,10 --target 0,0,0 --ortho 4 --samples 1 "
#define CUBE " cube.ply" FRONT
#define TRACED CUBE "--engine trace "

static void assert_picked(const char *options, const char *condition) {
    outcome picked = run("diorama pick" TRACED "%s", options);
    if (picked.status != 0) fail_msg("%s: %s", options, picked.err);
    assert_json(&picked, condition);
}

TEST(a_section_is_given_by_an_axis_or_a_direction) {
    need_tracer();
    assert_picked("--at 22,20 --section z", ".cap and .depth == 10 and .normal == [0, 0, 1]");
    assert_picked("--at 22,20 --section 0,0,4=2", ".cap and .depth == 9.5");
    assert_picked("--at 22,20 --section -x=0.2", ".depth == 9 and (.cap | not)");
    assert_picked("--at 22,20 --section -x=0.3", ".hit | not");
    assert_picked("--at 22,20 --section x --section z=-0.5 --cutaway", ".cap and .depth == 10.5");
    assert_picked("--at 22,20 --section z --no-caps", ".depth == 11");
}

/* Pixel 25 is at x = 0.55, where the heat is 41. */
TEST(scalars_come_from_a_property_of_the_file) {
    need_tracer();
    assert_picked("--at 25,20 --scalars heat", ".scalar - 41 | fabs < 0.001");
    assert_picked("--at 25,20 --scalars x", ".scalar - 0.55 | fabs < 0.001");
    succeed("diorama render" TRACED "--scalars heat --color-map grey --tonemap none -o a.png");
    assert_near(pixel_of("a.png", 25, 20) >> 24, 255 * 31 / 40.0, 1.1);
    succeed("diorama render" TRACED
            "--scalars heat --range 0,60 --bands 3 --tonemap none -o a.png");
    assert_int_equal(pixel_of("a.png", 25, 20), 0xfde725ff);
}

/* glTF wants an underscore before the name of such an attribute. */
TEST(a_packed_copy_keeps_the_scalars_that_are_named) {
    need_tracer();
    assert_refused("diorama pack cube.ply -o a.glb --scalars cold", 1, "\"cold\"");
    succeed("diorama pack cube.ply -o a.glb --scalars heat && grep -q '\"_heat\":' a.glb");
    outcome picked = succeed("diorama pick a.glb" FRONT "--engine trace --at 25,20 --scalars heat");
    assert_json(&picked, ".scalar - 41 | fabs < 0.001");
}

TEST(a_capture_keeps_sections_and_scalars) {
    need_tracer();
    succeed("diorama render" TRACED
            "--scalars heat --section 1,0,1 --cap-color 00ff00 --tonemap none "
            "-o a.png --capture a.capture");
    succeed("diorama replay a.capture --engine trace -o b.png && cmp a.png b.png");
    assert_int_equal(count_color("b.png", 0x00ff00ff), 20 * 20);
    succeed("diorama render" TRACED "--scalars heat -o a.png --capture a.capture");
    succeed("diorama replay a.capture --engine trace -o b.png && cmp a.png b.png");
}

TEST(mistakes_are_named) {
    need_tracer();
    assert_refused("diorama render" CUBE "-o a.png --section w", 2, "an axis or a direction");
    assert_refused("diorama render" CUBE "-o a.png --section 0,0,0", 2, "an axis or a direction");
    assert_refused("diorama render" CUBE "-o a.png --hidden-lines dashed", 2, "needs --edges");
    assert_refused("diorama render" CUBE "-o a.png --bands 4", 2, "needs --scalars");
    assert_refused("diorama render" TRACED "-o a.png --scalars cold", 1, "\"cold\"");
    assert_refused("diorama render" TRACED "-o a.png --edges all", 1, "cannot draw edges");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_section_is_given_by_an_axis_or_a_direction),
        IN_FOLDER(scalars_come_from_a_property_of_the_file),
        IN_FOLDER(a_packed_copy_keeps_the_scalars_that_are_named),
        IN_FOLDER(a_capture_keeps_sections_and_scalars),
        IN_FOLDER(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
