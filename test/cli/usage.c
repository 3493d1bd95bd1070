/* Wrong usage, bad files and info: all that needs no Vulkan device. */
#include "shell.h"

#include <stdio.h>

#define NO_DEVICE "VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none "

TEST(help_and_version) {
    assert_contains(succeed("diorama --version").out, "diorama " DIO_VERSION "\n");
    assert_contains(succeed("diorama --help").out, "  render ");
    assert_contains(succeed("diorama render --help").out, "--turntable N");
    assert_contains(succeed("diorama help info").out, "--json");
    assert_contains(succeed("diorama demo -h").out, "  materials ");
    assert_contains(succeed("diorama bench --help").out, "  swarm ");
}

TEST(wrong_commands) {
    assert_refused("diorama", 2, "no command");
    assert_refused("diorama paint", 2, "\"paint\"");
    assert_refused("diorama render -o a.png", 2, "no file");
    assert_refused("diorama render squares.gltf", 2, "-o OUT.png");
    assert_refused("diorama info a.glb b.glb", 2, "\"b.glb\"");
    assert_refused("diorama info squares.gltf --size 1x1", 2, "info has no option --size");
    assert_refused("diorama pick squares.gltf", 2, "--at X,Y");
    assert_refused("diorama pick squares.gltf --at 3", 2, "--at");
    assert_refused("diorama render squares.gltf -o a.png --capture squares.gltf", 2, "being read");
    assert_refused("diorama demo nowhere", 2, "\"nowhere\"");
    assert_refused("diorama bench nothing", 2, "\"nothing\"");
    assert_refused("diorama bench --count 0", 2, "--count");
    assert_refused("diorama bench -o a.png", 2, "name one workload");
}

TEST(wrong_values) {
    /* clang-format off */
    static const char *const cases[] = {
        "--size 0x5", "--size 5", "--size 5x5x5", "--size -5x5", "--size 16385x1", "--size 5x",
        "--size 4294967297x1", "--size 0x10", "--eye 1,2", "--eye 1,2,3,4", "--eye 1,,3",
        "--eye nan,0,0", "--eye 1e999,0,0", "--eye '1, 2,3'", "--fov 0", "--fov 180", "--fov 45,5",
        "--fov 0x20", "--ortho -1", "--ortho inf", "--samples 0", "--samples 1.5", "--samples ''",
        "--samples 4097", "--samples", "--tonemap ace", "--tonemap 'aces|none'", "--stats=yes",
        "--background fff", "--background 12345g", "--rasterizer ''", "--turntable 0", "--sample 4",
        "--output a.jpg", "--depth a.png", "--ids a.png", "--fov 40 --ortho 2",
        "--eye 1,2,3 --target 1,2,3", "--frames 3", "--frames 3:2", "--frames -1:2", "--fps 30",
        "--fps 0 --frames 0:1", "--time nan", "--env-rotation 90", "--bloom 2", "--mode fast",
        "--engine opengl", "--capture a.png"};
    /* clang-format on */
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char command[128], option[32];
        snprintf(command, sizeof command, "diorama render squares.gltf -o a.png %s", cases[i]);
        snprintf(option, sizeof option, "%.*s", (int)strcspn(cases[i], " ="), cases[i]);
        assert_refused(command, 2, option);
    }
}

TEST(a_bad_file_is_named_even_with_no_device) {
    succeed("head -c 300 squares.gltf >cut.gltf");
    assert_refused(NO_DEVICE "diorama render squares.gltf cut.gltf -o a.png", 1, "cut.gltf");
    assert_refused(NO_DEVICE "diorama render absent.glb -o a.png", 1, "absent.glb");
    assert_refused("diorama info cut.gltf --json", 1, "cut.gltf");
    assert_refused("diorama info 'two\nlines.glb'", 1, "lines.glb");
    assert_refused("diorama info squares.gltf --scene attic", 1, "attic");
    assert_refused(NO_DEVICE "diorama render squares.gltf -o a.png --camera 2", 1, "camera \"2\"");
}

TEST(no_device_is_an_error) {
    assert_refused(NO_DEVICE "diorama render squares.gltf -o a.png", 1, "Vulkan");
    assert_refused(NO_DEVICE "diorama demo materials", 1, "Vulkan");
    assert_refused(NO_DEVICE "diorama bench", 1, "Vulkan");
}

TEST(outputs_are_checked_before_any_work) {
    succeed("mkdir folder.png");
    assert_refused("diorama render absent.glb -o nowhere/a.png", 1, "nowhere/a.png");
    assert_refused("diorama render absent.glb -o folder.png", 1, "folder.png");
    assert_refused("diorama render absent.glb -o a.png --depth nowhere/a.pfm", 1, "nowhere/a.pfm");
}

TEST(a_failure_keeps_the_old_picture) {
    outcome result = run("echo old >a.png; diorama render absent.glb -o a.png; cat a.png");
    assert_string_equal(result.out, "old\n");
}

TEST(info_counts_and_measures) {
    outcome info = succeed(NO_DEVICE "diorama info squares.gltf --json");
    assert_json(&info, ".objects == 2 and .materials == 2 and .triangles == 4 and .vertices == 8");
    assert_json(&info, ".bounds == {min: [-3, -1, -3], max: [3, 2, 0]}");
    assert_contains(succeed("diorama info squares.gltf").out, "6 x 3 x 3");
    info = succeed("diorama info squares.gltf --json --scene=alone");
    assert_json(&info, ".triangles == 2 and .cameras == []");
    info = succeed("diorama info squares.gltf --json --scene 2");
    assert_json(&info, ".objects == 0 and .bounds == null");
}

TEST(info_lists_clips_morph_targets_and_variants) {
    outcome info = succeed("diorama info slider.gltf --json");
    assert_json(&info, ".clips | map(.name) == [\"right\", \"up\"] and all(.duration == 2)");
    assert_json(&info, ".morph_targets == [{node: \"slider\", names: [\"grow\"]}]");
    assert_json(&info, ".variants == [\"matte\"] and .skins == [] and .triangles == 2");
    assert_contains(succeed("diorama info slider.gltf").out, "clip 1     up, 2 s\n");
}

TEST(what_a_file_lacks_is_told_with_what_it_has) {
    assert_refused("diorama render slider.gltf -o a.png --clip left", 1, "\"right\", \"up\"");
    assert_refused("diorama pick squares.gltf slider.gltf --at 0,0 --clip 2", 1,
                   "\"right\", \"up\"");
    assert_refused("diorama render squares.gltf -o a.png --clip 0", 1, "it has no clips");
    assert_refused("diorama render slider.gltf -o a.png --variant shiny", 1, "\"matte\"");
    assert_refused("diorama render slider.gltf -o a.png --env absent.hdr", 1, "absent.hdr");
}

TEST(damaged_collada_is_refused) {
    if (!HAS_IMPORTER) skip();
    outcome info = succeed("diorama info post.dae --json");
    assert_json(&info, ".triangles == 1");
    succeed("sed 's/<p>0 1/<p>0 x/' post.dae >endless.dae && "
            "sed 's/instance_geometry url=\"#g/instance_node url=\"#post/' post.dae >cycle.dae");
    assert_refused("diorama info endless.dae", 1, "\"x\" in place of an index");
    assert_refused("diorama render cycle.dae -o a.png", 1, "is its own ancestor");
}

TEST(text_in_json_stays_text) {
    outcome info = succeed("cp squares.gltf './-\xff\"é.gltf'; "
                           "LC_ALL=C diorama info --json -- '-\xff\"é.gltf'");
    assert_contains(info.out, "\"-\\ufffd\\\"é.gltf\"");
    assert_json(&info, ".cameras == [\"at red\", \"at \\\"blue\\\"\\n\\\\é\"]");
}

TEST(a_full_disk_is_an_error) {
    assert_refused("diorama info squares.gltf --json >/dev/full", 1, "standard output");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(help_and_version),
        IN_FOLDER(wrong_commands),
        IN_FOLDER(wrong_values),
        IN_FOLDER(a_bad_file_is_named_even_with_no_device),
        IN_FOLDER(no_device_is_an_error),
        IN_FOLDER(outputs_are_checked_before_any_work),
        IN_FOLDER(a_failure_keeps_the_old_picture),
        IN_FOLDER(info_counts_and_measures),
        IN_FOLDER(info_lists_clips_morph_targets_and_variants),
        IN_FOLDER(what_a_file_lacks_is_told_with_what_it_has),
        IN_FOLDER(damaged_collada_is_refused),
        IN_FOLDER(text_in_json_stays_text),
        IN_FOLDER(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
