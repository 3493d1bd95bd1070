/* Links, pipes, permissions and limits. test/windows/files.c has those of Windows. */
#include "assets/fixture.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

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

/* The files are holes, which take no room until they are read. */
FILE_TEST(too_much_json_is_refused_unread) {
    const uint32_t glb[] = {0x46546C67, 2, 0xF0000014, 0xF0000000, 0x4E4F534A};
    write_bytes("huge.glb", glb, sizeof glb);
    write_json("huge.gltf", "{");
    assert_int_equal(truncate("huge.glb", glb[2]) | truncate("huge.gltf", glb[2]), 0);
    refuse_path(f, "huge.glb", DIO_ERROR_LIMIT, "the JSON is larger than 2 GiB");
    refuse_path(f, "huge.gltf", DIO_ERROR_LIMIT, "the JSON is larger than 2 GiB");
    struct rusage used;
    assert_int_equal(getrusage(RUSAGE_SELF, &used), 0);
    assert_true(used.ru_maxrss < 1 << 20); /* in KiB */
}

FILE_TEST(a_pipe_is_not_read) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    write_json("model.gltf",
               "{'asset':{'version':'2.0'},'buffers':[{'uri':'pipe','byteLength':36}],"
               "'bufferViews':[{'buffer':0,'byteLength':36}],"
               "'accessors':[{" FLOATS "'bufferView':0,'type':'VEC3','count':3}]," TRIANGLE_MESH
               "}");
    refuse_path(f, "model.gltf", DIO_ERROR_FILE, "buffer 0: pipe: is a pipe");
    refuse_path(f, "pipe", DIO_ERROR_FILE, "not a regular file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_failed_write_leaves_the_old_file_and_nothing_else),
        WITH_FIXTURE(a_link_stays_and_its_target_keeps_its_permissions),
        WITH_FIXTURE(a_killed_write_leaves_nothing),
        WITH_FIXTURE(a_pipe_is_written_to_and_not_replaced),
        WITH_FIXTURE(too_much_json_is_refused_unread),
        WITH_FIXTURE(a_pipe_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
