/* Playing a capture into an engine. Nothing in the file is trusted. */
#include "base/error.h"
#include "base/identity.h"
#include "capture/convert.h"
#include "capture/draws.h"

#include <diorama/packet.h>

#include <diorama/checker.h>
#include <diorama/memory.h>

typedef struct mirrored_view {
    dio_view id; /* null until it is drawn */
    uint64_t pixels;
} mirrored_view;

struct dio_replay {
    block_file file;
    converter converts;
    dio_replay_info info;
    uint32_t identity; /* given to its packets, so that an engine tells it from another replay */
    bool unlimited, trusted, linear, keeps_normals;
    bool has_history; /* some picture depends on the draws before it */
    bool skipped;     /* a seek has passed frames without drawing them */

    dio_checker *checker;
    byte_buffer message, packet; /* as the file has it; converted */
    byte_buffer draws;           /* the recorded_draws of the last frame read */
    ARRAY(dio_draw) calls;
    uint32_t frames_read;   /* zero: the next read starts from the top */
    dio_replay_frame frame; /* the last of those */
    dio_view picture;       /* of that frame, if it has been drawn */
    mirrored_view views[DIO_MAX_CAPTURE_VIEWS];
    uint64_t pixels;
    char path[];
};

static bool read_first_message(dio_replay *self, byte_buffer *out, dio_error *error) {
    message_kind kind;
    return blocks_rewind(&self->file, error) && blocks_read(&self->file, true, &kind, out, error) &&
           (kind == MESSAGE_SCHEMA ||
            error_set(error, DIO_ERROR_FORMAT, "is damaged: its schema is missing"));
}

static bool take_schema_of_version_1(byte_buffer *text, dio_error *error) {
    text->count = 0;
    for (const char *const *line = schema_of_version_1; *line; line++) {
        size_t at = text->count, length = strlen(*line);
        if (!ARRAY_EXTEND(text, at + length)) return error_no_memory(error);
        memcpy(text->items + at, *line, length);
    }
    return true;
}

static bool read_schema(dio_replay *self, dio_error *error) {
    schema described = {0};
    bool read = read_first_message(self, &described.text, error) &&
                (self->file.version > 1 || take_schema_of_version_1(&described.text, error)) &&
                schema_parse(&described, error) &&
                converter_init(&self->converts, &described, error);
    schema_free(&described);
    return read;
}

static const recorded_draw *first_draw(const dio_replay *self) {
    return (const recorded_draw *)self->draws.items;
}

static size_t draw_count(const dio_replay *self) {
    return self->draws.count / sizeof(recorded_draw);
}

/* Version 1 had no indirect light, and only the point and spot lights that asked had shadows. */
static void keep_look_of_draws(recorded_draw *draws, size_t count) {
    for (size_t i = 0; i < count; i++) draws[i].settings.no_indirect_light = true;
}

static void keep_look_of_lights(dio_packet *packet) {
    packet->daylight.no_environment_shadows = true;
    dio_packet_light *lights = (dio_packet_light *)dio_packet_at(packet, packet->lights.offset);
    for (size_t i = 0; i < packet->lights.count; i++)
        lights[i].desc.no_shadows =
            !lights[i].desc.shadows || lights[i].desc.type == DIO_LIGHT_DIRECTIONAL;
}

static bool take_draws(dio_replay *self, dio_error *error) {
    if (!convert_draws(&self->converts, &self->message, &self->draws, error) ||
        !draws_check(first_draw(self), draw_count(self), error))
        return false;
    if (self->file.version == 1)
        keep_look_of_draws((recorded_draw *)self->draws.items, draw_count(self));
    const recorded_draw *shown = main_draw(first_draw(self), draw_count(self));
    self->frame =
        (dio_replay_frame){self->frame.time, shown->view, shown->settings,
                           shown->only_drawn_onto ? first_draw(self)->camera : shown->camera};
    self->frame.settings.target = (dio_texture){0};
    return true;
}

static bool leaves_history(const dio_view_desc *settings) {
    return settings->temporal || settings->freeze_culling || !dio_is_null(settings->target);
}

/* Counts the frames without unpacking a packet. What a crash leaves at the end of a file may be
 * anything, so damage here only ends the count. */
static bool survey(dio_replay *self, dio_error *error) {
    message_kind kind = MESSAGE_SCHEMA;
    while (kind != MESSAGE_END && self->info.frame_count < UINT32_MAX) {
        if (!blocks_read(&self->file, true, &kind, &self->message, error)) {
            self->info.cut_short = true;
            return error->code == DIO_ERROR_FORMAT;
        }
        if (kind != MESSAGE_DRAW) continue;
        if (!take_draws(self, error)) return false;
        for (size_t i = 0; i < draw_count(self); i++) {
            self->has_history |= leaves_history(&first_draw(self)[i].settings);
            self->info.has_targets |= !dio_is_null(first_draw(self)[i].settings.target);
        }
        if (self->info.frame_count++ == 0) self->info.first_settings = self->frame.settings;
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
        self->trusted = desc->trusted;
        self->linear = desc->linear;
        self->keeps_normals = desc->keeps_normals;
        if (blocks_open(&self->file, desc->path, &cause) && read_schema(self, &cause) &&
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
    converter_free(&replay->converts);
    dio_free(replay->message.items);
    dio_free(replay->packet.items);
    dio_free(replay->draws.items);
    dio_free(replay->calls.items);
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
    self->checker = dio_checker_create(
        &(dio_checker_desc){.allow_sparse = self->unlimited, .allow_shaders = self->trusted});
    return self->checker ? read_first_message(self, &self->message, error) : error_no_memory(error);
}

static bool play_packet(dio_replay *self, dio_engine *engine, dio_error *error) {
    byte_buffer *bytes = self->converts.keeps_packets ? &self->message : &self->packet;
    if (!self->converts.keeps_packets &&
        !convert_packet(&self->converts, &self->message, bytes, error))
        return false;
    const dio_packet *packet = dio_checker_pass(self->checker, bytes->items, bytes->count, error);
    if (!packet) return false;
    if (self->file.version == 1) keep_look_of_lights((dio_packet *)bytes->items);
    ((dio_packet *)bytes->items)->scene = self->identity;
    self->frame.time = packet->time;
    return dio_engine_apply(engine, packet) || take_engine_error(engine, error);
}

static void play_release(dio_replay *self, dio_engine *engine) {
    uint32_t number = 0;
    if (self->message.count == sizeof number) memcpy(&number, self->message.items, sizeof number);
    if (number - 1 < DIO_MAX_CAPTURE_VIEWS) release_view(self, engine, &self->views[number - 1]);
}

static bool start_frame(dio_replay *self, dio_error *error) {
    if (!take_draws(self, error)) return false;
    self->picture = (dio_view){0};
    self->frames_read++;
    return true;
}

static bool read_frame(dio_replay *self, dio_engine *engine, dio_error *error) {
    for (message_kind kind; blocks_read(&self->file, false, &kind, &self->message, error);) {
        if (kind == MESSAGE_DRAW) return start_frame(self, error);
        if (kind == MESSAGE_RELEASE) play_release(self, engine);
        if (kind == MESSAGE_PACKET && !play_packet(self, engine, error)) break;
    }
    return false;
}

static dio_view_desc settings_to_play(const dio_replay *self, const recorded_draw *draw) {
    dio_view_desc settings = draw->settings;
    bool is_shown = draw->view == self->frame.view || draw->onto == self->frame.view;
    if (self->linear && is_shown) settings.tonemap = DIO_TONEMAP_LINEAR;
    settings.keeps_normals |= self->keeps_normals && draw->view == self->frame.view;
    return settings;
}

static bool mirror_view(dio_replay *self, dio_engine *engine, const recorded_draw *draw,
                        dio_error *error) {
    dio_view_desc settings = settings_to_play(self, draw);
    mirrored_view *view = &self->views[draw->view - 1];
    uint64_t pixels = (uint64_t)settings.width * settings.height;
    if (!self->unlimited && pixels > DIO_MAX_REPLAY_PIXELS - (self->pixels - view->pixels))
        return error_set(error, DIO_ERROR_LIMIT, "its views have more than the limit of %u pixels",
                         DIO_MAX_REPLAY_PIXELS);
    if (pixels == 0) return error_set(error, DIO_ERROR_FORMAT, "is damaged: a view has no size");
    self->pixels += pixels - view->pixels;
    view->pixels = pixels;
    if (dio_is_null(view->id)) view->id = dio_view_create(engine, &settings);
    return (!dio_is_null(view->id) && dio_view_update(engine, view->id, &settings)) ||
           take_engine_error(engine, error);
}

static bool draw_frame(dio_replay *self, dio_engine *engine, dio_error *error) {
    const recorded_draw *first = first_draw(self), *end = first + draw_count(self);
    for (const recorded_draw *draw = first; draw < end; draw++)
        if (!mirror_view(self, engine, draw, error)) return false;
    self->calls.count = 0;
    for (const recorded_draw *draw = first; draw < end; draw++) {
        dio_draw call = {self->views[draw->view - 1].id, draw->camera,
                         draw->onto ? self->views[draw->onto - 1].id : (dio_view){0}, draw->x,
                         draw->y};
        if (!draw->only_drawn_onto && !ARRAY_PUSH(&self->calls, call))
            return error_no_memory(error);
    }
    if (!dio_view_draw_many(engine, self->calls.count, self->calls.items))
        return take_engine_error(engine, error);
    self->picture = self->views[self->frame.view - 1].id;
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
