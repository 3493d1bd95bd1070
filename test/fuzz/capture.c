/* The capture reader, playing into an engine that does nothing. */
#include "fuzz/target.h"

#include <diorama/capture.h>
#include <diorama/engine_interface.h>

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void destroy(void *state) {
    (void)state;
}

static bool apply(void *state, const dio_packet *packet) {
    (void)state, (void)packet;
    return true;
}

static bool draw(void *state, dio_view_state *view, const dio_lens *lens) {
    (void)state, (void)view, (void)lens;
    return true;
}

static void release_view(void *state, dio_view_state *view) {
    (void)state, (void)view;
}

static void play(dio_replay *replay) {
    static const dio_engine_calls calls = {sizeof(dio_view_state), destroy, apply, draw,
                                           release_view};
    dio_engine *engine = dio_engine_create(&(dio_engine_desc){&calls, "idle"});
    uint32_t count = dio_replay_describe(replay).frame_count, drawn = 0;
    while (drawn < count && !dio_is_null(dio_replay_draw(replay, engine, drawn))) drawn++;
    REQUIRE(drawn == count || dio_engine_status(engine) != DIO_OK);
    if (drawn > 1) REQUIRE(dio_replay_seek(replay, engine, 0, &(dio_replay_frame){0}));
    dio_engine_destroy(engine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("capture", 0);
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    dio_error error = {DIO_OK};
    dio_replay *replay = dio_replay_create(&(dio_replay_desc){path}, &error);
    REQUIRE(replay || error.code != DIO_OK);
    if (replay) play(replay);
    dio_replay_destroy(replay);
    close(file);
    return 0;
}
