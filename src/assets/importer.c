/* The importer may have been subverted by the file, so its reply is checked like any glTF. */
#include "assets/importer.h"

#include "assets/importer_protocol.h"
#include "assets/phong_json.h"
#include "assets/plain_text.h"
#include "assets/two_paints.h"
#include "base/companion.h"
#include "base/parallel.h"
#include "system/process.h"

#include <errno.h>

enum { BASE_SECONDS = 5, BYTES_PER_SECOND = 1 << 19, BASE_BYTES = 1 << 30, BYTES_PER_BYTE = 200 };

/* On a busy machine, the importer's CPU time may be this small a share of the time that passes. */
enum { MOST_SLOWDOWN = 20 };

typedef struct exchange {
    gltf *file;
    process child;
    importer_request request;
    importer_reply reply;
    byte_span text;
} exchange;

static double patience_for(const exchange *e) {
    return (double)(MOST_SLOWDOWN * e->request.most_seconds);
}

static bool receive(exchange *e, void *data, size_t size) {
    return process_receive(&e->child, data, size, patience_for(e)) == size;
}

static bool receive_span(exchange *e, size_t size, byte_span *out) {
    uint8_t *bytes = gltf_take(e->file, size + 1, 1);
    *out = (byte_span){bytes, size};
    return bytes && receive(e, bytes, size);
}

/* Anything else comes from another version, or from a loader that cannot start the program. */
static bool receive_greeting(exchange *e, const char *path) {
    char said[256] = "";
    const size_t size = strlen(IMPORTER_GREETING);
    if (receive(e, said, size) && strcmp(said, IMPORTER_GREETING) == 0) return true;
    if (!strchr(said, '\n'))
        process_receive(&e->child, said + strlen(said), sizeof said - size - 1, 1);
    return error_set(&e->file->error, DIO_ERROR_UNSUPPORTED,
                     "%s is not the importer of Diorama " DIO_VERSION ": it says \"%.*s\"", path,
                     (int)strcspn(said, "\n"), said);
}

/* An importer that stops reading early has a reply all the same, which says why. */
static bool converse(exchange *e, byte_span content) {
    if (process_send(&e->child, &e->request, sizeof e->request, patience_for(e)))
        process_send(&e->child, content.data, content.size, patience_for(e));
    return receive(e, &e->reply, sizeof e->reply) && e->reply.text_size <= e->request.most_bytes &&
           e->reply.binary_size <= e->request.most_bytes &&
           receive_span(e, e->reply.text_size, &e->text) &&
           receive_span(e, e->reply.binary_size, &e->file->binary_chunk);
}

static bool fail_as_replied(const exchange *e) {
    dio_error *error = &e->file->error;
    uint64_t status = e->reply.status;
    if (status == DIO_ERROR_MEMORY)
        return error_set(error, DIO_ERROR_LIMIT,
                         "is damaged or too large: importing it takes more than %zu MiB of memory",
                         (size_t)(e->request.most_bytes >> 20));
    bool is_known = status == DIO_ERROR_LIMIT || status == DIO_ERROR_UNSUPPORTED;
    return error_set(error, is_known ? (dio_status)status : DIO_ERROR_FORMAT, "%s",
                     (const char *)e->text.data);
}

static bool run_importer(exchange *e, byte_span content) {
    static const companion importer = {IMPORTER_NAME, "the importer", "DIORAMA_IMPORTER"};
    dio_error *error = &e->file->error;
    char path[PATH_SIZE];
    if (!companion_find_program(&importer, path, error)) return false;
    if (!process_start(&e->child, path, IMPORTER_ARGUMENT, work_is_cancelled))
        return error_set(error, DIO_ERROR_FILE, "%s cannot be started: %s", path, strerror(errno));
    bool has_replied = receive_greeting(e, path) && converse(e, content);
    bool timed_out = process_end(&e->child);
    if (!gltf_ok(e->file)) return false;
    if (timed_out)
        return error_set(error, DIO_ERROR_LIMIT,
                         "is damaged or too large: importing it takes more than %zu seconds",
                         (size_t)e->request.most_seconds);
    if (!has_replied)
        return error_set(error, DIO_ERROR_FORMAT, "is damaged: it stops the importer");
    return e->reply.status == DIO_OK || fail_as_replied(e);
}

/* The materials keep their numbers. */
static bool complete_document(gltf *file) {
    const char *left_out = gltf_string(gltf_root(file), "leftOut", NULL);
    if (left_out) gltf_notice(gltf_root(file), "%s are left out", left_out);
    const json *pictures = gltf_array(gltf_root(file), "pictures");
    for (size_t i = 0; i < pictures->count; i++)
        if (pictures->items[i].type == JSON_STRING)
            file_search_report(&file->search, pictures->items[i].string, FILE_PICTURE);
    draft document = draft_from_document(file);
    document.tables[GLTF_MATERIALS].items.count = document.tables[GLTF_MATERIALS].parts.count = 0;
    phong_converter converter = {&document};
    for (size_t i = 0; i < gltf_count(file, GLTF_MATERIALS) && gltf_ok(file); i++) {
        phong_material material = phong_from_json(gltf_at(file, GLTF_MATERIALS, i));
        phong_add_material(&converter, &material);
    }
    draft_split_two_paints(&document);
    return draft_finish(&document);
}

static bool open_imported(gltf *file, byte_span content, importer_format format) {
    exchange e = {file, .request = {format, file->desc.z_up, content.size,
                                    BASE_BYTES + BYTES_PER_BYTE * (uint64_t)content.size,
                                    BASE_SECONDS + content.size / BYTES_PER_SECOND}};
    if (!run_importer(&e, content)) return false;
    file->imported_size = e.reply.text_size + e.reply.binary_size;
    file->files.total_size += file->imported_size;
    file->root = json_parse(e.text, &file->memory, &file->error);
    return file->root && gltf_index_tables(file) && complete_document(file);
}

bool fbx_open(gltf *file, byte_span content) {
    return plain_text(file, &content) && open_imported(file, content, IMPORTER_FBX);
}

bool collada_open(gltf *file, byte_span content) {
    return open_imported(file, content, IMPORTER_COLLADA);
}
