/* The first frame of a new process is complete. The program starts itself to draw those frames. */
#include "support/picture.h"
#include "support/random_scene.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

/* Few, because with no cache each spends seconds compiling shaders on a software device. */
enum { PROCESSES = 3 };

#define PATH_VARIABLE "DIORAMA_FIRST_FRAME"

static const dio_view_desc VIEW = {.width = 96, .height = 64, .no_indirect_light = true};
static const dio_camera CAMERA = {.eye = {6, 5, 9}};

static screen open_textured_scene(rig *r) {
    add_random_scene(r, 31, 60);
    return open_screen(r, VIEW);
}

PICTURE_TEST(save_the_first_frame) {
    screen s = open_textured_scene(r);
    draw(r, s, CAMERA);
    assert_true(dio_view_save_png(r->engine, s.view, getenv(PATH_VARIABLE)));
}

static void draw_in_new_process(rig *r, const char *path) {
    assert_int_equal(setenv(PATH_VARIABLE, path, true), 0);
    assert_int_equal(setenv("MESA_SHADER_CACHE_DISABLE", "true", true), 0);
    assert_int_equal(setenv("__GL_SHADER_DISK_CACHE", "0", true), 0);
    char *arguments[] = {(char *)r->program, NULL};
    pid_t child = 0;
    int status = -1;
    assert_int_equal(posix_spawnp(&child, r->program, NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

PICTURE_TEST(first_frames_of_new_processes_equal_the_hundredth) {
    screen s = open_textured_scene(r);
    rig_commit(r);
    for (int frame = 1; frame < 100; frame++)
        assert_true(dio_view_draw(r->engine, s.view, &CAMERA));
    picture hundredth = draw(r, s, CAMERA);
    assert_true(pixels_covered(&hundredth) > 1000);

    char path[4096];
    snprintf(path, sizeof path, "%s.png", r->program);
    for (int i = 0; i < PROCESSES; i++) {
        draw_in_new_process(r, path);
        dio_image image = {0};
        assert_true(dio_image_load(path, &image, NULL));
        assert_int_equal(remove(path), 0);
        picture first = hundredth;
        first.color = (pixel *)image.pixels;
        assert_same_picture(&first, &hundredth);
        dio_image_destroy(&image);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest test = getenv(PATH_VARIABLE)
                                 ? picture_test(save_the_first_frame)
                                 : picture_test(first_frames_of_new_processes_equal_the_hundredth);
    return run_picture_tests(argc, argv, &test, 1);
}
