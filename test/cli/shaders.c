/* --shader, diorama compile, and shaders in captures. */
#include "shell.h"

#include <diorama/scene.h>

#define GREEN                                                                                      \
    "echo 'void surface(inout dio_surface s) { s.color.rgb = vec3(0, 1, 0); }' >green.glsl && "
#define RENDER                                                                                     \
    "diorama render squares.gltf --size 64x48 --samples 1 --tonemap none --eye 0,0,10 --target "   \
    "0,0,0 --ortho 12 --no-indirect-light" UNSHADED

TEST(a_shader_reaches_every_material_and_replays_only_when_trusted) {
    succeed(GREEN RENDER "--shader green.glsl -o a.png --capture a.capture");
    assert_int_equal(count_color("a.png", 0x00ff00ff), 2 * 8 * 8);
    assert_refused("diorama replay a.capture -o b.png", 1, "trust");
    succeed("diorama replay a.capture -o b.png --trust && cmp a.png b.png");
    assert_refused(RENDER "--shader green.glsl -o green.glsl", 2, "green.glsl");
}

TEST(an_engine_that_cannot_run_it_says_so) {
    need_tracer();
    succeed(GREEN "true");
    assert_refused(RENDER "--shader green.glsl --engine trace -o a.png", 1, "shader");
}

TEST(a_faulty_source_names_its_line_and_leaves_the_old_code) {
    succeed(GREEN "diorama compile green.glsl -o a.shader && cp a.shader kept && printf "
                  "'\\nnonsense\\n;' >>green.glsl");
    assert_refused("diorama compile green.glsl -o a.shader", 1, "green.glsl:3: ");
    assert_refused(RENDER "--shader green.glsl -o a.png", 1, "green.glsl:3: ");
    assert_refused("diorama compile absent.glsl", 1, "absent.glsl");
    succeed("cmp a.shader kept");

    dio_scene *scene = dio_scene_create(NULL);
    assert_false(dio_is_null(dio_shader_load(scene, "a.shader")));
    dio_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_shader_reaches_every_material_and_replays_only_when_trusted),
        IN_FOLDER(an_engine_that_cannot_run_it_says_so),
        IN_FOLDER(a_faulty_source_names_its_line_and_leaves_the_old_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
