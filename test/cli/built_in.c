/* The scenes that come with the project: demos and workloads. */
#include "shell.h"

#include <stdio.h>

TEST(with_no_display_the_demo_is_a_picture) {
    assert_contains(succeed("diorama demo --size 160x90 --samples 1").err, "demo.png");
    assert_picture("demo.png", 160, 90);
}

/* Each would cost seconds of compiling shaders for features that have tests of their own. */
TEST(named_demos_are_built_and_traced) {
    need_tracer();
    const char *const names[] = {"materials", "effects", "editor", "forest"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        outcome result =
            run("diorama demo %s --size 160x90 --samples 1 --engine trace -o a.png", names[i]);
        if (result.status != 0) fail_msg("%s: %s", names[i], result.err);
        assert_picture("a.png", 160, 90);
    }
    assert_false(file_exists("demo.png"));
}

TEST(billboards_are_white_in_an_id_picture) {
    need_tracer();
    succeed("diorama demo forest --size 32x18 --samples 1 --engine trace -o a.png --ids ids.png");
    assert_true(count_color("ids.png", 0xffffffff) > 0);
}

TEST(the_debug_demo) {
    outcome debug =
        succeed("diorama demo debug --size 320x180 --samples 1 -o b.png --stats" UNSHADED);
    assert_json(&debug, ".billboards_drawn == 0 and .debug_shapes_drawn > 100");
    assert_picture("b.png", 320, 180);
}

TEST(every_bare_workload_reports_and_passes_its_check) {
    outcome bench = succeed("diorama bench --look bare --count 24 --frames 3 --size 160x90 --json");
    assert_contains(bench.err, "stand-in");
    assert_json(&bench,
                ".look == \"bare\" and .count == 24 and .frames == 3 and (.device | length > 0)");
    assert_json(&bench,
                "0 < .cpu_ms and 0 < .median_ms and .median_ms <= .p95_ms and .p95_ms <= .max_ms");
    assert_json(&bench, "(.workload | startswith(\"load\")) or .cpu_ms <= .median_ms");
    assert_json(&bench, ".gpu_bytes > 0 and .check.passed and .check.covered > 0");
    assert_json(
        &bench,
        "if .workload == \"debug\" then .debug_shapes_drawn > 12 "
        "elif .workload == \"forest\" or .workload == \"smoke\" then .billboards_drawn > 0 "
        "elif .workload == \"load-large\" or .workload == \"load-small\" then .objects == 1 "
        "elif .workload | startswith(\"cameras\") then .pictures_per_second > 0 "
        "else .objects >= 24 and .objects_drawn > 0 end");
    const char *const names[] = {"cloud",         "plain",      "swarm",          "city",
                                 "variety",       "churn",      "forest",         "smoke",
                                 "debug",         "interior",   "crowd",          "parade",
                                 "pick",          "overrides",  "cameras-simple", "cameras-arms",
                                 "cameras-level", "load-large", "load-nodes",     "load-small"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) assert_contains(bench.out, names[i]);
}

/* A jittered frame's ids match a still's only in the mean, so each must cover many pixels. */
TEST(the_default_look_passes_its_check) {
    const char *const workloads[] = {"level --count 2", "product", "cloud --count 60"};
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        char command[128];
        snprintf(command, sizeof command,
                 "diorama bench %s --look default --frames 2 --size 128x72 --json", workloads[i]);
        outcome bench = succeed(command);
        assert_json(&bench, ".look == \"default\" and .check.passed and .check.covered > 0.2");
    }
}

static double mean_red_of_far_wall(const char *path) {
    enum { LEFT = 172, RIGHT = 228, TOP = 40, BOTTOM = 68 };
    dio_image image = load_png(path);
    double sum = 0;
    for (uint32_t y = TOP; y < BOTTOM; y++)
        for (uint32_t x = LEFT; x < RIGHT; x++) sum += pixel_at(&image, x, y) >> 24;
    dio_image_destroy(&image);
    return sum / ((RIGHT - LEFT) * (BOTTOM - TOP));
}

/* Probes that are too far apart would light it from above the roof. */
TEST(the_lowest_quality_keeps_a_far_wall_as_dark) {
#define HALL "diorama bench level --count 1 --frames 2 --size 320x180 --no-check"
    succeed(HALL " -o full.png");
    succeed(HALL " --quality lowest -o lowest.png");
    assert_near(mean_red_of_far_wall("lowest.png"), mean_red_of_far_wall("full.png"), 12);
}

TEST(the_extra_workloads_run_in_several_views) {
    outcome bench = succeed(
        "diorama bench extra --look bare --count 72 --frames 2 --size 128x72 --views 2 --json");
    assert_json(&bench, ".views == 2 and .samples == 1 and .check.passed");
    assert_json(&bench, "if .workload == \"labels\" then .debug_shapes_drawn > 72 "
                        "elif .workload == \"remesh\" then .triangles_drawn == 72 "
                        "else .objects_drawn > 0 end");
    const char *const names[] = {"scan",     "remesh",    "hierarchy-deep", "hierarchy-wide",
                                 "labels",   "lights",    "growth",         "toon",
                                 "programs", "particles", "points"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) assert_contains(bench.out, names[i]);
}

TEST(a_table_with_passes_and_a_picture) {
    outcome bench = succeed("diorama bench swarm --look bare --count 200 --frames 2 --size 160x90 "
                            "--passes --no-check -o a.png");
    assert_contains(bench.out, "skipped");
    assert_contains(bench.out, " ms\n");
    assert_picture("a.png", 160, 90);
}

TEST(the_monkey_comes_from_the_file) {
    outcome bench =
        succeed("diorama bench plain --look bare --count 9 --frames 1 --size 64x64 --json --no-lod "
                "--monkey squares.gltf --no-check");
    assert_json(&bench, ".stand_in == false and .triangles_drawn <= 2 * 9 and .check == null");
    assert_refused("diorama bench plain --monkey absent.glb", 1, "absent.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(with_no_display_the_demo_is_a_picture),
        IN_FOLDER(named_demos_are_built_and_traced),
        IN_FOLDER(billboards_are_white_in_an_id_picture),
        IN_FOLDER(the_debug_demo),
        IN_FOLDER(every_bare_workload_reports_and_passes_its_check),
        IN_FOLDER(the_default_look_passes_its_check),
        IN_FOLDER(the_lowest_quality_keeps_a_far_wall_as_dark),
        IN_FOLDER(the_extra_workloads_run_in_several_views),
        IN_FOLDER(a_table_with_passes_and_a_picture),
        IN_FOLDER(the_monkey_comes_from_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
