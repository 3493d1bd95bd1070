/* Pictures to files. Views come from an engine that draws two by two known pixels. */
#include "assets/fixture.h"

#include <diorama/engine_interface.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 37, HEIGHT = 23, COLOR_TYPE_OFFSET = 25 };

static void assert_saved(const char *path, const void *pixels, uint32_t width, uint32_t height) {
    dio_image image;
    assert_true(dio_image_load(path, &image, NULL));
    assert_true(image.width == width && image.height == height);
    assert_memory_equal(image.pixels, pixels, (size_t)width * height * 4);
    dio_image_destroy(&image);
}

FILE_TEST(png_is_exact_and_has_alpha_only_if_needed) {
    uint8_t pixels[WIDTH * HEIGHT * 4], file[2 * sizeof pixels];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 == 3 ? 255 : (uint8_t)random_below(&seed, 256);
    for (int opaque = 0; opaque < 2; opaque++) {
        pixels[sizeof pixels - 1] = opaque ? 255 : 254;
        assert_true(dio_image_save_png(&(dio_image){WIDTH, HEIGHT, pixels}, "a.png", NULL));
        assert_saved("a.png", pixels, WIDTH, HEIGHT);
        read_bytes("a.png", file, sizeof file);
        assert_int_equal(file[COLOR_TYPE_OFFSET], opaque ? 2 : 6);
    }
}

FILE_TEST(a_failed_write_leaves_the_old_file_and_nothing_else) {
    dio_image image = {1, 1, (uint8_t[4]){0}};
    dio_error error;
    write_json("old.png", "old");
    assert_int_equal(symlink("old.png", "a.png"), 0);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max});
    bool saved = dio_image_save_png(&image, "a.png", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(error.message, "a.png: cannot be written: File too large");

    char content[16];
    assert_int_equal(read_bytes("a.png", content, sizeof content), 3);
    glob_t found;
    assert_int_equal(glob(".*.tmp", 0, NULL, &found), GLOB_NOMATCH);
    assert_false(dio_image_save_png(&image, "absent/a.png", &error));
    assert_int_equal(error.code, DIO_ERROR_FILE);
}

FILE_TEST(a_link_stays_and_its_target_keeps_its_permissions) {
    assert_int_equal(mkdir("links", 0700) | symlink("../a.png", "links/a.png"), 0);
    char real_path[DIO_MAX_PATH];
    assert_true(dio_path_check_writable("links/a.png", real_path, NULL));
    assert_string_equal(
        strstr(real_path, strrchr(f->folder, '/')) + strlen(strrchr(f->folder, '/')), "/a.png");
    assert_int_not_equal(access("a.png", F_OK), 0);

    write_picture("links/a.png");
    assert_int_equal(chmod("a.png", 0662), 0);
    write_picture("links/a.png");
    struct stat link, target;
    assert_int_equal(lstat("links/a.png", &link) | lstat("a.png", &target), 0);
    assert_true(S_ISLNK(link.st_mode) && S_ISREG(target.st_mode));
    assert_int_equal(target.st_mode & 0777, 0662);
}

/* The limit on file size kills the child in the middle of its write. */
FILE_TEST(a_killed_write_leaves_nothing) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, 10});
        _exit(dio_image_save_png(&(dio_image){1, 1, (uint8_t[4]){0}}, "a.png", NULL));
    }
    int status;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    glob_t found;
    assert_int_equal(glob("*", 0, NULL, &found), GLOB_NOMATCH);
    assert_int_equal(glob(".*.tmp", 0, NULL, &found), GLOB_NOMATCH);
}

FILE_TEST(a_pipe_is_written_to_and_not_replaced) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    write_picture("pipe");
    char start[4];
    assert_int_equal(read(reader, start, sizeof start), sizeof start);
    assert_memory_equal(start, "\x89PNG", sizeof start);
    close(reader);
}

static const uint8_t colors[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
static const float depths[4] = {1, 2, 3, INFINITY};
static const uint32_t ids[4] = {0, 1, 0x030201, DIO_ID_BILLBOARD + 1};

static bool read_known(void *state, dio_view_state *view, dio_picture_kind kind, void *pixels) {
    const void *pictures[] = {
        [DIO_PICTURE_COLOR] = colors, [DIO_PICTURE_DEPTH] = depths, [DIO_PICTURE_IDS] = ids};
    memcpy(pixels, pictures[kind], sizeof colors);
    return !state && view;
}

static bool apply_nothing(void *state, const dio_packet *packet) {
    return !state && packet;
}

static bool draw_nothing(void *state, dio_view_state *view, const dio_lens *lens) {
    return !state && view && lens;
}

static void release_nothing(void *state, dio_view_state *view) {
    assert_true(!state && view);
}

FILE_TEST(a_view_as_colour_ids_and_depth) {
    dio_engine_calls calls = {.view_size = sizeof(dio_view_state),
                              .apply = apply_nothing,
                              .draw = draw_nothing,
                              .release_view = release_nothing,
                              .destroy = free,
                              .read = read_known};
    dio_engine *engine = dio_engine_create(&(dio_engine_desc){&calls, "known pixels"});
    dio_view view = dio_view_create(engine, &(dio_view_desc){.width = 2, .height = 2});
    assert_true(dio_view_draw(engine, view, &(dio_camera){.eye = {0, 0, 1}}));
    assert_true(dio_view_save_png(engine, view, "color.png"));
    assert_saved("color.png", colors, 2, 2);
    assert_true(dio_view_save_ids(engine, view, "ids.png"));
    assert_saved("ids.png", "\0\0\0\xFF\1\0\0\xFF\1\2\3\xFF\xFF\xFF\xFF\xFF", 2, 2);

    uint8_t file[64];
    assert_true(dio_view_save_depth(engine, view, "depth.pfm"));
    assert_int_equal(read_bytes("depth.pfm", file, sizeof file), 12 + sizeof depths);
    assert_memory_equal(file, "Pf\n2 2\n-1.0\n", 12);
    assert_memory_equal(file + 12, ((const float[]){3, INFINITY, 1, 2}), sizeof depths);

    assert_false(dio_view_save_depth(engine, view, "absent/depth.pfm"));
    assert_contains(dio_engine_error(engine), "absent/depth.pfm: cannot be written");
    dio_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(png_is_exact_and_has_alpha_only_if_needed),
        WITH_FIXTURE(a_failed_write_leaves_the_old_file_and_nothing_else),
        WITH_FIXTURE(a_link_stays_and_its_target_keeps_its_permissions),
        WITH_FIXTURE(a_killed_write_leaves_nothing),
        WITH_FIXTURE(a_pipe_is_written_to_and_not_replaced),
        WITH_FIXTURE(a_view_as_colour_ids_and_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
