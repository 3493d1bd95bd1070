/* Replays that go into another capture, so that no device is needed. */
#ifndef DIORAMA_TEST_CAPTURE_PLAYBACK_H
#define DIORAMA_TEST_CAPTURE_PLAYBACK_H

#include "sample.h"

typedef struct outcome {
    dio_replay_info info;
    dio_error error;
} outcome;

dio_engine *capture_to(const char *path);

/* Plays every frame of the capture at `path` into a new one at `copy_path`. */
outcome play_into(const char *path, const char *copy_path);

#endif
