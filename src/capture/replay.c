/* Playing a capture into an engine. Nothing in the file is trusted. */
#include "base/error.h"
#include "base/system.h"
#include "capture/draws.h"
#include "capture/record_sizes.h"

#include <diorama/checker.h>
#include <diorama/memory.h>

typedef struct mirrored_view {
    dio_view id; /* null until it is drawn */
    uint64_t pixels;
} mirrored_view;

struct dio_replay {
    block_file file;
    record_sizes sizes;
    dio_replay_info info;
    uint32_t identity; /* given to its packets, so that an engine tells it from another replay */
    bool unlimited;
    bool has_history; /* some picture depends on the draws before it */
    bool skipped;     /* a seek has passed frames without drawing them */

    dio_checker *checker;
    byte_buffer message;
    uint32_t frames_read;   /* zero: the next read starts from the top */
    dio_replay_frame frame; /* the last of those */
    dio_view picture;       /* of that frame, if it has been drawn */
    mirrored_view views[DIO_MAX_CAPTURE_VIEWS];
    uint64_t pixels;
    char path[];
};

static bool read_layout(dio_replay *self, dio_error *error) {
    message_kind kind;
    if (!blocks_rewind(&self->file, error) ||
        !blocks_read(&self->file, true, &kind, &self->message, error))
        return false;
    return kind == MESSAGE_LAYOUT
               ? record_sizes_read(&self->message, &self->sizes, error)
               : error_set(error, DIO_ERROR_FORMAT, "is damaged: its layout is missing");
}

/* Counts the frames without unpacking a packet. What a crash leaves at the end of a file may be
 * anything, so damage here only ends the count. */
static bool survey(dio_replay *self, dio_error *error) {
    message_kind kind = MESSAGE_LAYOUT;
    while (kind != MESSAGE_END && self->info.frame_count < UINT32_MAX) {
        if (!blocks_read(&self->file, true, &kind, &self->message, error)) {
            self->info.cut_short = true;
            return error->code == DIO_ERROR_FORMAT;
        }
        if (kind != MESSAGE_DRAW) continue;
        dio_replay_frame frame;
        if (!draw_decode(self->message.items, self->message.count, &frame, error)) return false;
        self->has_history |= frame.settings.temporal || frame.settings.freeze_culling;
        if (self->info.frame_count++ == 0) self->info.first_settings = frame.settings;
    }
    return true;
}

dio_replay *dio_replay_create(const dio_replay_desc *desc, dio_error *error) {
    if (!desc || !desc->path)
        return (void)error_set(error, DIO_ERROR_ARGUMENT, "a replay needs a path"), NULL;
    size_t path_size = strlen(desc->path) + 1;
    dio_replay *self = dio_calloc(1, sizeof *self + path_size);
    dio_error cause = {DIO_ERROR_MEMORY, "out of memory"};
    if (self) {
        memcpy(self->path, desc->path, path_size);
        self->unlimited = desc->unlimited;
        if (blocks_open(&self->file, desc->path, &cause) && read_layout(self, &cause) &&
            survey(self, &cause))
            return self;
    }
    error_set(error, cause.code, "%s: %s", desc->path, cause.message);
    dio_replay_destroy(self);
    return NULL;
}

void dio_replay_destroy(dio_replay *replay) {
    if (!replay) return;
    blocks_close(&replay->file);
    dio_checker_destroy(replay->checker);
    dio_free(replay->message.items);
    dio_free(replay);
}

dio_replay_info dio_replay_describe(const dio_replay *replay) {
    return replay ? replay->info : (dio_replay_info){0};
}

static bool take_engine_error(const dio_engine *engine, dio_error *error) {
    return error_set(error, dio_engine_status(engine), "%s", dio_engine_error(engine));
}

static void release_view(dio_replay *self, dio_engine *engine, mirrored_view *view) {
    if (!dio_is_null(view->id)) dio_view_destroy(engine, view->id);
    self->pixels -= view->pixels;
    *view = (mirrored_view){0};
}

static bool restart(dio_replay *self, dio_engine *engine, dio_error *error) {
    for (size_t i = 0; i < DIO_MAX_CAPTURE_VIEWS; i++) release_view(self, engine, &self->views[i]);
    self->identity = new_identity(self);
    self->frames_read = 0;
    self->skipped = false;
    self->frame.time = 0;
    dio_checker_destroy(self->checker);
    self->checker = dio_checker_create(&(dio_checker_desc){.allow_sparse = self->unlimited});
    return self->checker ? read_layout(self, error) : error_no_memory(error);
}

static bool play_packet(dio_replay *self, dio_engine *engine, dio_error *error) {
    if (!packet_widen(&self->message, &self->sizes, error)) return false;
    const dio_packet *packet =
        dio_checker_pass(self->checker, self->message.items, self->message.count, error);
    if (!packet) return false;
    ((dio_packet *)self->message.items)->scene = self->identity;
    self->frame.time = packet->time;
    return dio_engine_apply(engine, packet) || take_engine_error(engine, error);
}

static void play_release(dio_replay *self, dio_engine *engine) {
    uint32_t number = 0;
    if (self->message.count == sizeof number) memcpy(&number, self->message.items, sizeof number);
    if (number - 1 < DIO_MAX_CAPTURE_VIEWS) release_view(self, engine, &self->views[number - 1]);
}

static bool take_draw(dio_replay *self, dio_error *error) {
    double time = self->frame.time;
    if (!draw_decode(self->message.items, self->message.count, &self->frame, error)) return false;
    self->frame.time = time;
    self->picture = (dio_view){0};
    self->frames_read++;
    return true;
}

static bool read_frame(dio_replay *self, dio_engine *engine, dio_error *error) {
    for (message_kind kind; blocks_read(&self->file, false, &kind, &self->message, error);) {
        if (kind == MESSAGE_DRAW) return take_draw(self, error);
        if (kind == MESSAGE_RELEASE) play_release(self, engine);
        if (kind == MESSAGE_PACKET && !play_packet(self, engine, error)) break;
    }
    return false;
}

static bool draw_frame(dio_replay *self, dio_engine *engine, dio_error *error) {
    const dio_view_desc *settings = &self->frame.settings;
    mirrored_view *view = &self->views[self->frame.view - 1];
    uint64_t pixels = (uint64_t)settings->width * settings->height;
    if (!self->unlimited && pixels > DIO_MAX_REPLAY_PIXELS - (self->pixels - view->pixels))
        return error_set(error, DIO_ERROR_LIMIT, "its views have more than the limit of %u pixels",
                         DIO_MAX_REPLAY_PIXELS);
    if (pixels == 0) return error_set(error, DIO_ERROR_FORMAT, "is damaged: a view has no size");
    self->pixels += pixels - view->pixels;
    view->pixels = pixels;
    if (dio_is_null(view->id)) view->id = dio_view_create(engine, settings);
    if (dio_is_null(view->id) || !dio_view_update(engine, view->id, settings) ||
        !dio_view_draw(engine, view->id, &self->frame.camera))
        return take_engine_error(engine, error);
    self->picture = view->id;
    return true;
}

static bool advance(dio_replay *self, dio_engine *engine, uint32_t number, bool draws,
                    dio_error *error) {
    if (number >= self->info.frame_count)
        return error_set(error, DIO_ERROR_ARGUMENT, "it has only %u", self->info.frame_count);
    bool lacks_history = draws && self->has_history && self->skipped;
    if ((self->frames_read == 0 || self->frames_read - 1 > number || lacks_history) &&
        !restart(self, engine, error))
        return false;
    self->skipped |= !draws && self->frames_read <= number;
    while (self->frames_read <= number)
        if (!read_frame(self, engine, error) ||
            (draws && self->has_history && !draw_frame(self, engine, error)))
            return false;
    return !draws || !dio_is_null(self->picture) || draw_frame(self, engine, error);
}

static bool play_to(dio_replay *self, dio_engine *engine, uint32_t number, bool draws) {
    if (!self) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the replay is null");
    dio_error cause;
    if (advance(self, engine, number, draws, &cause)) return true;
    self->frames_read = 0;
    return dio_engine_fail(engine, cause.code, "%s: playing to frame %u: %s", self->path, number,
                           cause.message);
}

dio_view dio_replay_draw(dio_replay *replay, dio_engine *engine, uint32_t number) {
    return play_to(replay, engine, number, true) ? replay->picture : (dio_view){0};
}

bool dio_replay_seek(dio_replay *replay, dio_engine *engine, uint32_t number,
                     dio_replay_frame *out) {
    if (!out) return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the destination is null");
    if (!play_to(replay, engine, number, false)) return false;
    *out = replay->frame;
    return true;
}
