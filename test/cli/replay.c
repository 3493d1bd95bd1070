/* Captures and the choice of engine. */
#include "shell.h"

#define NO_DEVICE "VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none "
#define FILM                                                                                       \
    "diorama render slider.gltf squares.gltf -o a.png --size 64x48 --samples 2 --clip right "      \
    "--fps 3 --frames 0:2 --capture film.capture "

TEST(a_replay_equals_the_live_pictures) {
    succeed(FILM "--variant matte --depth a.pfm && rm slider.gltf squares.gltf");
    outcome replayed = succeed("diorama replay film.capture -o last.png --depth last.pfm && "
                               "cmp last.png a_0002.png && cmp last.pfm a_0002.pfm");
    assert_string_equal(replayed.err, "");
    succeed("diorama replay film.capture -o b.png --frames 0:1 && "
            "cmp b_0000.png a_0000.png && cmp b_0001.png a_0001.png");
    assert_refused("diorama replay film.capture -o c.png --frames 2:3", 1, "frames 0 to 2");
    assert_refused("diorama replay film.capture", 1, "-o OUT.png");
}

/* The last 60 bytes reach into the last draw. */
TEST(a_cut_capture_gives_its_last_whole_frame) {
    succeed(FILM UNSHADED
            "&& head -c -60 film.capture >cut.capture && head -c 200 film.capture >stub.capture");
    outcome cut = succeed("diorama replay cut.capture -o b.png && cmp b.png a_0001.png");
    assert_contains(cut.err, "after frame 1");
    assert_refused("diorama replay stub.capture -o c.png", 1, "stub.capture: is cut short");
    assert_refused("diorama replay squares.gltf -o c.png", 1, "squares.gltf: is not a capture");
}

TEST(picks_and_demos_are_captured_too) {
    succeed("diorama pick squares.gltf --size 32x24 --at 1,1 --capture pick.capture && "
            "diorama replay pick.capture -o a.png");
    assert_picture("a.png", 32, 24);
    succeed("diorama demo debug --size 64x48 --samples 1 -o a.png --capture demo.capture" UNSHADED
            "&& "
            "diorama replay demo.capture -o b.png && cmp a.png b.png");
    assert_refused("diorama pick squares.gltf --at 1,1 --capture nowhere/a", 1, "nowhere/a");
}

TEST(the_ray_tracer_needs_no_device_and_gives_the_same_ids) {
    need_tracer();
    succeed(FILM UNSHADED "--ortho 6 --eye 0,0,10 --target 0,0,0 --ids ids.png && " NO_DEVICE
                          "diorama replay film.capture --engine trace -o b.png --ids traced.png && "
                          "cmp ids_0002.png traced.png");
    outcome pick =
        succeed(NO_DEVICE "diorama pick slider.gltf --size 64x36 --at 32,18 --engine trace");
    assert_json(&pick, ".name == \"slider\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_replay_equals_the_live_pictures),
        IN_FOLDER(a_cut_capture_gives_its_last_whole_frame),
        IN_FOLDER(picks_and_demos_are_captured_too),
        IN_FOLDER(the_ray_tracer_needs_no_device_and_gives_the_same_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
