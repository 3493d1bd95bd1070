/* The engine that writes a capture. */
#include "base/error.h"
#include "capture/draws.h"
#include "capture/schema.h"
#include "packet/sections.h"

#include <diorama/engine_interface.h>
#include <diorama/memory.h>

#include <assert.h>

typedef struct recorder {
    dio_engine *engine;
    block_file file;
    byte_buffer copy;  /* of the message being written */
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

static bool out_of_memory(const recorder *self) {
    return dio_engine_fail(self->engine, DIO_ERROR_MEMORY, "%s: out of memory", self->path);
}

static void clear_padding(const field_table *table, char *items, size_t count) {
    size_t filled = 0;
    FOR_EACH_FIELD(row, table) filled += row->type == FIELD_STRUCT ? 0 : row->size;
    for (size_t i = 0; filled < table->size && i < count; i++, items += table->size) {
        char padded[sizeof(dio_packet_material)]; /* the largest */
        assert(table->size <= sizeof padded);
        memcpy(padded, items, table->size);
        fields_copy(table, memset(items, 0, table->size), padded);
    }
}

static bool apply(void *state, const dio_packet *packet) {
    recorder *self = state;
    size_t size = dio_packet_copy(packet, NULL, 0);
    if (size == 0 || !ARRAY_RESERVE(&self->copy, size) ||
        !dio_packet_copy(packet, self->copy.items, size))
        return out_of_memory(self);
    char *copy = self->copy.items;
    for (section_kind kind = 0; kind < SECTION_COUNT; kind++) {
        dio_section section = section_of(packet, kind);
        clear_padding(layout_of(kind)->record, copy + section.offset, section.count);
    }
    clear_padding(&header_fields, copy, 1);
    bool written = write_message(self, MESSAGE_PACKET, copy, size);
    if (packet->base == 0 || size > packet->size) {
        /* A snapshot or an asset is far larger than what follows it. */
        dio_free(self->copy.items);
        self->copy = (byte_buffer){0};
    }
    return written || report_failure(self);
}

static bool draw_many(void *state, size_t count, const dio_draw_call *draws) {
    recorder *self = state;
    self->copy.count = 0;
    if (!ARRAY_EXTEND(&self->copy, count * sizeof(recorded_draw))) return out_of_memory(self);
    for (const dio_draw_call *call = draws; call < draws + count; call++) {
        const dio_view_state *view = call->view;
        if (view->id.index > DIO_MAX_CAPTURE_VIEWS)
            return dio_engine_fail(self->engine, DIO_ERROR_LIMIT,
                                   "%s: a capture is limited to %u views at once", self->path,
                                   DIO_MAX_CAPTURE_VIEWS);
        recorded_draw one = {view->id.index,
                             view->camera,
                             view->desc,
                             call->onto ? call->onto->id.index : 0,
                             call->x,
                             call->y,
                             call->lens.layers == 0};
        fields_copy(&draw_fields, (recorded_draw *)self->copy.items + call->position, &one);
    }
    self->is_wanted = true;
    return write_message(self, MESSAGE_DRAW, self->copy.items, self->copy.count) ||
           report_failure(self);
}

static bool draw(void *state, dio_view_state *view, const dio_lens *lens) {
    return draw_many(state, 1, &(dio_draw_call){view, *lens});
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
    static const dio_engine_calls calls = {
        sizeof(dio_view_state), destroy, apply, draw, release_view, .draw_many = draw_many};
    if (!desc) return NULL;
    if (!desc->path) return refuse(desc, DIO_ERROR_ARGUMENT, "it needs a path");
    size_t path_size = strlen(desc->path) + 1;
    recorder *self = dio_calloc(1, sizeof *self + path_size);
    if (!self) return refuse(desc, DIO_ERROR_MEMORY, "out of memory");
    memcpy(self->path, desc->path, path_size);

    if (blocks_check_replaceable(desc->path, &self->failure) &&
        blocks_create(&self->file, desc->path, &self->failure) &&
        (schema_write(&self->copy) || error_no_memory(&self->failure)) &&
        write_message(self, MESSAGE_SCHEMA, self->copy.items, self->copy.count))
        self->engine = dio_engine_create(
            &(dio_engine_desc){&calls, "capture", self, desc->on_error, desc->user});
    else
        refuse(desc, self->failure.code, self->failure.message);
    self->is_wanted = self->engine && !desc->discard_if_empty;
    if (self->engine) return self->engine;
    destroy(self);
    return NULL;
}
