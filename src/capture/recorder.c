/* The engine that writes a capture. */
#include "base/error.h"
#include "capture/draws.h"
#include "capture/record_sizes.h"

#include <diorama/engine_interface.h>
#include <diorama/memory.h>

typedef struct recorder {
    dio_engine *engine;
    block_file file;
    byte_buffer copy;  /* of the packet being written */
    dio_error failure; /* nothing is written after one, since it may have left half a block */
    bool is_wanted;    /* the file, as it stands */
    char path[];
} recorder;

static bool write_message(recorder *self, message_kind kind, const void *data, size_t size) {
    return self->failure.code == DIO_OK &&
           blocks_write(&self->file, kind, data, size, &self->failure);
}

static bool report_failure(const recorder *self) {
    return dio_engine_fail(self->engine, self->failure.code, "%s: %s", self->path,
                           self->failure.message);
}

static bool apply(void *state, const dio_packet *packet) {
    recorder *self = state;
    if (!ARRAY_RESERVE(&self->copy, packet->size))
        return dio_engine_fail(self->engine, DIO_ERROR_MEMORY, "%s: out of memory", self->path);
    packet_clear_padding(memcpy(self->copy.items, packet, packet->size));
    bool written = write_message(self, MESSAGE_PACKET, self->copy.items, packet->size);
    if (packet->base == 0) {
        /* A snapshot is far larger than what follows it. */
        dio_free(self->copy.items);
        self->copy = (byte_buffer){0};
    }
    return written || report_failure(self);
}

static bool draw(void *state, dio_view_state *view, const dio_lens *lens) {
    (void)lens;
    recorder *self = state;
    if (view->id.index > DIO_MAX_CAPTURE_VIEWS)
        return dio_engine_fail(self->engine, DIO_ERROR_LIMIT,
                               "%s: a capture is limited to %u views at once", self->path,
                               DIO_MAX_CAPTURE_VIEWS);
    dio_replay_frame frame = {
        .view = view->id.index, .settings = view->desc, .camera = view->camera};
    char bytes[sizeof frame];
    self->is_wanted = true;
    return write_message(self, MESSAGE_DRAW, bytes, draw_encode(&frame, bytes)) ||
           report_failure(self);
}

/* A failure here is reported by the next packet or draw, which is the first that it harms. */
static void release_view(void *state, dio_view_state *view) {
    write_message(state, MESSAGE_RELEASE, &view->id.index, sizeof view->id.index);
}

static void destroy(void *state) {
    recorder *self = state;
    if (self->is_wanted) write_message(self, MESSAGE_END, NULL, 0);
    blocks_close(&self->file);
    dio_free(self->copy.items);
    dio_free(self);
}

static dio_engine *refuse(const dio_capture_desc *desc, dio_status code, const char *cause) {
    dio_error error;
    error_set(&error, code, "%s: %s", desc->path ? desc->path : "capture", cause);
    if (desc->on_error) desc->on_error(&error, desc->user);
    return NULL;
}

dio_engine *dio_capture_create(const dio_capture_desc *desc) {
    static const dio_engine_calls calls = {sizeof(dio_view_state), destroy, apply, draw,
                                           release_view};
    if (!desc) return NULL;
    if (!desc->path) return refuse(desc, DIO_ERROR_ARGUMENT, "it needs a path");
    size_t path_size = strlen(desc->path) + 1;
    recorder *self = dio_calloc(1, sizeof *self + path_size);
    if (!self) return refuse(desc, DIO_ERROR_MEMORY, "out of memory");
    memcpy(self->path, desc->path, path_size);

    record_sizes sizes = record_sizes_now();
    if (blocks_check_replaceable(desc->path, &self->failure) &&
        blocks_create(&self->file, desc->path, &self->failure) &&
        write_message(self, MESSAGE_LAYOUT, &sizes, sizeof sizes))
        self->engine = dio_engine_create(
            &(dio_engine_desc){&calls, "capture", self, desc->on_error, desc->user});
    else
        refuse(desc, self->failure.code, self->failure.message);
    self->is_wanted = self->engine && !desc->discard_if_empty;
    if (self->engine) return self->engine;
    destroy(self);
    return NULL;
}
