#include "playback.h"

#include <stdio.h>

dio_engine *capture_to(const char *path) {
    dio_engine *engine = dio_capture_create(&(dio_capture_desc){path});
    assert_non_null(engine);
    return engine;
}

outcome play_into(const char *path, const char *copy_path) {
    outcome result = {0};
    dio_replay *replay = dio_replay_create(&(dio_replay_desc){path}, &result.error);
    dio_engine *copy = capture_to(copy_path);
    result.info = dio_replay_describe(replay);
    for (uint32_t frame = 0; frame < result.info.frame_count && !result.error.code; frame++)
        if (dio_is_null(dio_replay_draw(replay, copy, frame))) {
            result.error.code = dio_engine_status(copy);
            snprintf(result.error.message, sizeof result.error.message, "%s",
                     dio_engine_error(copy));
        }
    dio_engine_destroy(copy);
    dio_replay_destroy(replay);
    return result;
}
