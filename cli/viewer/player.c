#include "viewer/player.h"

#include "viewer/status.h"

#include <math.h>

/* Turns a number in the whole list into one in a file, and returns that file. */
static size_t file_of_clip(const files *loaded, size_t *number) {
    size_t file = 0;
    for (; *number >= files_model(loaded, file).clip_count; file++)
        *number -= files_model(loaded, file).clip_count;
    return file;
}

dio_clip player_clip(const viewer *v, size_t number) {
    const files *loaded = v->files;
    size_t file = file_of_clip(loaded, &number);
    return files_model(loaded, file).clips[number];
}

/* Whether the file is playing a clip, and which. */
static bool is_active(const files *loaded, size_t file, uint32_t *clip) {
    dio_playback playing;
    if (files_model(loaded, file).clip_count == 0 ||
        !dio_playback_get(loaded->scene, loaded->roots[file], 0, &playing))
        return false;
    *clip = playing.clip_index;
    return playing.active;
}

static void play_current(viewer *v) {
    const files *loaded = v->files;
    size_t number = v->player.current, file = file_of_clip(loaded, &number);
    if (!dio_play(loaded->scene, loaded->roots[file],
                  &(dio_play_desc){.clip_index = (uint32_t)number}))
        status_warn(v, dio_scene_error(loaded->scene));
    v->player.moved = v->stale = true;
}

void player_resume(viewer *v) {
    const files *loaded = v->files;
    v->player.clip_count = 0;
    for (size_t file = 0; file < loaded->root_count; file++)
        v->player.clip_count += files_model(loaded, file).clip_count;
    if (v->player.current >= v->player.clip_count) v->player.current = 0;
    if (v->player.clip_count > 0) play_current(v);
}

/* The one that --clip started, or else the first. */
static size_t first_clip(const files *loaded) {
    uint32_t clip;
    for (size_t file = 0, before = 0; file < loaded->root_count; file++) {
        if (is_active(loaded, file, &clip)) return before + clip;
        before += files_model(loaded, file).clip_count;
    }
    return 0;
}

void player_start(viewer *v, const options *given) {
    v->player = (player){.current = first_clip(v->files), .started = v->clock - given->time};
    v->paused = given->time > 0;
    player_resume(v);
}

void player_choose(viewer *v, size_t number) {
    v->player.current = number;
    v->player.started = v->clock;
    play_current(v);
}

void player_seek(viewer *v, double time) {
    v->player.started = v->clock - time;
    v->player.moved = v->stale = true;
}

double player_time(const viewer *v) {
    double duration = player_clip(v, v->player.current).duration;
    double elapsed = v->clock - v->player.started;
    return duration > 0 ? elapsed - duration * floor(elapsed / duration) : 0;
}

void player_settle(viewer *v) {
    const files *loaded = v->files;
    uint32_t clip;
    for (size_t file = 0; v->player.moved && file < loaded->root_count; file++)
        if (is_active(loaded, file, &clip))
            dio_playback_seek(loaded->scene, loaded->roots[file], 0, player_time(v));
    v->player.moved = false;
}
