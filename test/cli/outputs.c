/* What the program may write and read: no output costs the user a file. */
#include "shell.h"

#include <stdio.h>

#define RENDER "diorama render --size 8x8 --samples 1" UNSHADED
#define CONTENTS "find . -type f ! -name .out ! -name .err -exec cksum {} + | sort"

static void make_textured_model(const char *path, const char *picture) {
    assert_true(dio_image_save_png(&(dio_image){1, 1, (uint8_t[]){255, 0, 0, 255}}, picture, NULL));
    outcome made = run("jq '.images = [{uri: \"%s\"}] | .textures = [{source: 0}] | "
                       ".materials[0].emissiveTexture = {index: 0}' squares.gltf >%s",
                       picture, path);
    assert_int_equal(made.status, 0);
}

static void assert_harmless(const char *command, int status, const char *cause) {
    outcome before = succeed(CONTENTS);
    assert_refused(command, status, cause);
    outcome after = succeed(CONTENTS);
    assert_string_equal(after.out, before.out);
}

TEST(no_output_replaces_an_input) {
    make_textured_model("m.gltf", "t_0002.png");
    succeed("ln -s squares.gltf soft.png && ln squares.gltf hard.pfm && echo sky >sky");
    assert_harmless(RENDER "squares.gltf -o soft.png", 2, "being read");
    assert_harmless(RENDER "squares.gltf -o a.png --depth hard.pfm", 2, "being read");
    assert_harmless(RENDER "squares.gltf --env sky -o ./sky", 2, "being read");
    assert_harmless("diorama replay sky -o ./sky", 2, "being read");
    assert_harmless("diorama view squares.gltf -o soft.png", 2, "being read");
    assert_harmless("diorama bench cloud --monkey squares.gltf -o soft.png", 2, "being read");
    assert_harmless(RENDER "m.gltf -o t_0002.png", 1, "being read");
    assert_harmless(RENDER "m.gltf -o a.png --ids t.png --turntable 3", 1, "t_0002.png");
    assert_harmless(RENDER "m.gltf -o t.png --frames 1:1000000000", 1, "t_0002.png");
    succeed(RENDER "m.gltf -o t.png --frames 3:3");
}

TEST(no_output_replaces_another) {
    succeed("ln -s . here && ln -s s.png soon.png && ln -s f_0002.png g_0001.png && "
            "echo old >x.png && ln x.png y.png");
    const char *cases[] = {"-o s.png --ids ./s.png",
                           "-o s.png --ids here/s.png",
                           "-o s.png --ids soon.png",
                           "-o x.png --ids y.png",
                           "-o s.png --ids here/s.png --turntable 2",
                           "-o s.png --capture here/s_0007.png --frames 0:9",
                           "-o f.png --ids g.png --turntable 3",
                           "-o x.png --stats >>y.png"};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char command[256];
        snprintf(command, sizeof command, RENDER "squares.gltf %s", cases[i]);
        assert_harmless(command, 2, "a file of its own");
    }
}

TEST(a_capture_replaces_only_a_capture) {
    assert_harmless(RENDER "-o z.png --capture slider.gltf squares.gltf", 2, "is not a capture");
    succeed("touch c && " RENDER "-o z.png --capture c squares.gltf");
    succeed(RENDER "-o z.png --capture c squares.gltf && diorama replay c -o y.png");
    need_tracer();
    assert_harmless("ulimit -f 1; " RENDER "-o z.png --capture c slider.gltf --engine trace", 1,
                    "too large");
}

TEST(standard_output_may_be_a_file) {
    succeed("exec 3<>a.png && " RENDER "squares.gltf -o /dev/stdout >&3 && cat <&3 >b.png");
    pixel_of("b.png", 7, 7);
}

/* Sends SIGTERM once a file that matches the pattern has appeared. */
static void interrupt(const char *command, const char *pattern) {
    outcome result = run("%s & until ls %s || ! kill -0 $!; do sleep 0.01; done; kill $!; wait $!",
                         command, pattern);
    assert_int_equal(result.status, 128 + 15);
}

TEST(an_interrupt_leaves_only_whole_files) {
    succeed("mkdir out");
    interrupt(RENDER "squares.gltf -o out/f.png --frames 0:1000000000", "out/f_0003.png");
    succeed("cd out && for each in $(ls -A); do cmp $each f_0003.png || exit 1; done");
    succeed("mkdir scratch");
    interrupt("TMPDIR=scratch diorama bench load-small --frames 100000", "scratch/*/small.glb");
    succeed("rmdir scratch");
}

TEST(the_root_and_strictness_reach_the_loader) {
    succeed("mkdir models");
    make_textured_model("models/m.gltf", "t.png");
    succeed("sed -i 's|t.png|../t.png|' models/m.gltf");
    outcome left_out = succeed("diorama info models/m.gltf");
    assert_contains(left_out.err, "../t.png: leads outside the model's folder; --root");
    assert_refused(RENDER "models/m.gltf -o a.png --strict", 1, "--root");
    outcome allowed = succeed("diorama info models/m.gltf --root . --strict --json");
    assert_json(&allowed, ".textures == 1");
}

TEST(packing_reports_and_spares_its_inputs) {
    outcome packed = succeed("diorama pack squares.gltf -o a.glb --json");
    assert_json(&packed, ".meshes > 0 and .output_bytes > .lod_bytes and .psnr == null");
    assert_refused("diorama pack a.glb -o ./a.glb", 2, "being read");
    assert_refused("diorama pack a.glb -o b.gltf", 2, "FILE.glb");
    assert_refused("diorama pack a.glb", 2, "-o OUT.glb");
    make_textured_model("m.gltf", "t.png");
    succeed("ln t.png t.glb");
    assert_refused("diorama pack m.gltf -o t.glb", 1, "t.png is being read");
    packed = succeed("diorama pack m.gltf -o m.glb --lossless");
    assert_contains(packed.out, "for 1, with no loss");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(no_output_replaces_an_input),
        IN_FOLDER(no_output_replaces_another),
        IN_FOLDER(packing_reports_and_spares_its_inputs),
        IN_FOLDER(a_capture_replaces_only_a_capture),
        IN_FOLDER(standard_output_may_be_a_file),
        IN_FOLDER(an_interrupt_leaves_only_whole_files),
        IN_FOLDER(the_root_and_strictness_reach_the_loader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
