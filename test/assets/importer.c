/* The library and the importer process, with scripts that play an importer gone wrong. */
#include "assets/collada_text.h"
#include "assets/importer_protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void use_script(const char *script) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "#!/bin/sh\n%s\n", script);
    write_bytes("importer", text, strlen(text));
    assert_int_equal(chmod("importer", 0700), 0);
    write_collada(QUAD, SHOWN, VARIANT_PLAIN);
    setenv("DIORAMA_IMPORTER", "./importer", true);
}

static void refuse_with_script(fixture *f, const char *script, dio_status code, const char *cause) {
    use_script(script);
    refuse_path(f, "model.dae", code, cause);
    unsetenv("DIORAMA_IMPORTER");
    assert_true(wait(NULL) < 0 && errno == ECHILD);
}

#define GREET "printf '" IMPORTER_GREETING "'; "

static void refuse_reply(fixture *f, importer_reply head, const char *text, const char *cause) {
    char bytes[TEXT_SIZE];
    head.text_size += strlen(text);
    memcpy(bytes, &head, sizeof head);
    memcpy(bytes + sizeof head, text, strlen(text) + 1);
    write_bytes("reply", bytes, sizeof head + strlen(text));
    refuse_with_script(f, GREET "cat reply", DIO_ERROR_FORMAT, cause);
}

FILE_TEST(an_importer_that_crashes_or_runs_out_of_time) {
    refuse_with_script(f, GREET "kill -KILL $$", DIO_ERROR_FORMAT, "it stops the importer");
    refuse_with_script(f, GREET "ulimit -c 0; kill -XCPU $$", DIO_ERROR_LIMIT,
                       "more than 5 seconds");
}

FILE_TEST(an_importer_that_is_missing_or_of_another_version) {
    refuse_with_script(f, "echo 'diorama-importer 99.0.0'", DIO_ERROR_UNSUPPORTED, "99.0");
    setenv("DIORAMA_IMPORTER", "./absent", true);
    refuse_path(f, "model.dae", DIO_ERROR_UNSUPPORTED, "./absent, which is not a program");
    unsetenv("DIORAMA_IMPORTER");
}

FILE_TEST(cancelling_stops_the_importer) {
    assert_int_equal(mkfifo("started", 0600), 0);
    use_script(GREET ": > started; for i in $(seq 100); do sleep 0.1; done; : > finished");
    dio_asset *asset = dio_asset_start(&(dio_asset_desc){.path = "model.dae"});
    close(open("started", O_RDONLY));
    dio_asset_cancel(asset);
    assert_true(dio_is_null(dio_model_adopt(f->scene, asset)));
    dio_asset_destroy(asset);
    unsetenv("DIORAMA_IMPORTER");
    assert_int_equal(dio_scene_status(f->scene), DIO_ERROR_CANCELLED);
    assert_int_not_equal(access("finished", F_OK), 0);
    assert_true(wait(NULL) < 0 && errno == ECHILD);
}

FILE_TEST(a_reply_is_checked) {
    refuse_reply(f, (importer_reply){.text_size = UINT64_MAX / 2}, "", "it stops the importer");
    refuse_reply(f, (importer_reply){.binary_size = 100}, "{}", "it stops the importer");
    refuse_reply(f, (importer_reply){0}, "{\"nodes\":[{\"mesh\":7}]}", "mesh");
    refuse_reply(f, (importer_reply){0}, "{\"materials\":[{\"maps\":[{\"slot\":99}]}]}", "slot");
}

FILE_TEST(the_host_may_ignore_its_children) {
    signal(SIGCHLD, SIG_IGN);
    assert_int_equal(count_drawn(load_collada(f, QUAD, SHOWN)), 1);
    signal(SIGCHLD, SIG_DFL);
}

/* Each node holds the one before it twice, so the last stands for 2^40 of them. */
FILE_TEST(endless_instancing_meets_a_limit) {
    char nodes[TEXT_SIZE] = "<library_nodes><node id='n0'/>";
    for (int i = 1; i <= 40; i++)
        snprintf(nodes + strlen(nodes), 100,
                 "<node id='n%d'><instance_node url='#n%d'/><instance_node url='#n%d'/></node>%s",
                 i, i - 1, i - 1, i == 40 ? "</library_nodes>" : "");
    write_collada(nodes, "<instance_node url='#n40'/>", VARIANT_PLAIN);
    refuse_path(f, "model.dae", DIO_ERROR_LIMIT, "more than");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(an_importer_that_crashes_or_runs_out_of_time),
        WITH_FIXTURE(an_importer_that_is_missing_or_of_another_version),
        WITH_FIXTURE(cancelling_stops_the_importer),
        WITH_FIXTURE(a_reply_is_checked),
        WITH_FIXTURE(the_host_may_ignore_its_children),
        WITH_FIXTURE(endless_instancing_meets_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
