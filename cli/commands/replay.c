/* diorama replay: a capture, as pictures or in a window. */
#include "commands/command.h"
#include "drawing/image_sequence.h"
#include "support/console.h"
#include "viewer/window.h"

#include <diorama/capture.h>

/* For frames in which the scene's clock stood still, or jumped. */
static const double usual_frame_seconds = 1.0 / 60, longest_frame_seconds = 1;

typedef struct player {
    dio_replay *replay;
    number_range frames;
    uint32_t next;
    double due;             /* when that frame is, in seconds of playing */
    dio_replay_frame shown; /* the last one of the view that the window follows */
} player;

static bool check(const options *given) {
    bool wants_files = given->ids || given->depth || given->normals || given->stats;
    if (given->output || !(wants_files || given->engine_kind != ENGINE_VULKAN)) return true;
    return fail("--ids, --depth, --normals, --stats and --engine need -o OUT.png");
}

static bool choose_frames(player *play, const options *given) {
    dio_replay_info info = dio_replay_describe(play->replay);
    if (info.frame_count == 0)
        return fail("%s: %s", given->operands[0],
                    info.cut_short ? "is cut short or damaged before the end of its first frame"
                                   : "has no frames");
    uint32_t last = info.frame_count - 1;
    play->frames = given->frame_range.given ? given->frame_range
                                            : (number_range){true, given->output ? last : 0, last};
    play->next = play->frames.first;
    return play->frames.last <= last || fail("%s: has frames 0 to %u, so there is no frame %u",
                                             given->operands[0], last, play->frames.last);
}

/* The engine's latest error, unlike its first, names the capture and the frame. */
static bool check_played(const renderer *r, bool played) {
    return played ? renderer_check(r, true) : fail("%s", dio_engine_error(r->engine));
}

static bool save_frames(const player *play, const renderer *r, const options *given) {
    image_sequence pictures = {r, given};
    number_range range = play->frames;
    dio_view view = {0};
    bool succeeded = true;
    for (uint32_t number = range.first; succeeded && number <= range.last; number++) {
        progress("Drawing", number - range.first, range.last - range.first + 1);
        view = dio_replay_draw(play->replay, r->engine, number);
        succeeded =
            check_played(r, !dio_is_null(view)) && image_sequence_add(&pictures, view, number);
    }
    return image_sequence_close(&pictures, succeeded) &&
           (!given->stats || still_print_stats(r, view));
}

static bool play_to_files(const player *play, const options *given) {
    renderer r;
    renderer_start_as_given(&r, given);
    bool succeeded = renderer_wait(&r) && save_frames(play, &r, given);
    renderer_stop(&r);
    return succeeded;
}

static feed_state feed(void *user, const renderer *r, double time, dio_camera *camera) {
    player *play = user;
    for (; play->next <= play->frames.last && play->due <= time; play->next++) {
        dio_replay_frame frame = {0};
        /* The window draws only its own view, so the capture's fill the targets. */
        bool filled = !dio_replay_describe(play->replay).has_targets ||
                      !dio_is_null(dio_replay_draw(play->replay, r->engine, play->next));
        if (!check_played(r,
                          filled && dio_replay_seek(play->replay, r->engine, play->next, &frame)))
            return FEED_FAILED;
        if (play->shown.view && frame.view != play->shown.view) continue;
        double length = frame.time - play->shown.time;
        play->due += length > 0 && length <= longest_frame_seconds ? length : usual_frame_seconds;
        play->shown = frame;
    }
    *camera = play->shown.camera;
    return play->next > play->frames.last ? FEED_ENDED : FEED_PLAYING;
}

static bool play_in_window(player *play, const options *given) {
    const char *reason = why_no_window();
    if (reason) return fail("%s; add -o OUT.png to write a picture instead", reason);
    options adjusted = *given;
    adjusted.view = dio_replay_describe(play->replay).first_settings;
    return window_play(given->operands[0], feed, play, &adjusted);
}

static bool run(const options *given) {
    dio_error error;
    player play = {dio_replay_create(&(dio_replay_desc){given->operands[0], given->unlimited,
                                                        options_want_exr(given),
                                                        given->normals != NULL, given->trust},
                                     &error)};
    if (!play.replay) return fail("%s", error.message);
    bool succeeded = choose_frames(&play, given) &&
                     (given->output ? play_to_files(&play, given) : play_in_window(&play, given));
    dio_replay_info info = dio_replay_describe(play.replay);
    if (succeeded && info.cut_short)
        note("%s: is cut short or damaged after frame %u", given->operands[0],
             info.frame_count - 1);
    dio_replay_destroy(play.replay);
    return succeeded;
}

const command replay_command = {
    .name = "replay",
    .synopsis = "CAPTURE [-o OUT.png]",
    .summary = "Draw what --capture recorded",
    .details = "With -o it writes the last frame, or those of --frames, just as they were drawn.\n"
               "Without, it plays the capture in a window.",
    .option_groups = OPTIONS_REPLAY,
    .least_operands = 1,
    .most_operands = 1,
    .check = check,
    .run = run,
};
