#include "assets/gltf/named_files.h"

#include "assets/uri.h"

bool gltf_read_uri(element from, unsigned traits, byte_span *out, dio_error *error) {
    gltf *file = from.file;
    const char *uri = gltf_string(from, "uri", "");
    if (!gltf_require(from, "uri") || !gltf_ok(file)) {
        *error = file->error;
        return false;
    }
    return uri_is_data(uri) ? uri_read_data(&file->memory, uri, out, error)
                            : file_search_read(&file->search, uri, traits | FILE_URI, out, error);
}

static void report_table(gltf *file, gltf_table table, unsigned traits) {
    for (size_t i = 0; i < gltf_count(file, table); i++) {
        const json *item = &file->tables[table].array->items[i];
        const json *uri = item->type == JSON_OBJECT ? json_member(item, "uri") : NULL;
        if (uri && uri->type == JSON_STRING && !uri_is_data(uri->string))
            file_search_report(&file->search, uri->string, traits | FILE_URI);
    }
}

bool gltf_report_uris(gltf *file) {
    report_table(file, GLTF_BUFFERS, FILE_PLAIN);
    report_table(file, GLTF_IMAGES, FILE_PICTURE);
    return gltf_ok(file);
}

/* Each cause has a format of its own, so that one notice does not hide another kind. */
static void leave_out(element where, const char *things, const dio_error *cause) {
    if (cause->code == DIO_ERROR_MEMORY || where.file->desc.strict)
        gltf_fail_with(where, cause);
    else if (cause->code == DIO_ERROR_ARGUMENT)
        gltf_notice(where, "%s outside the root are left out: %s", things, cause->message);
    else if (cause->code == DIO_ERROR_FILE)
        gltf_notice(where, "%s that are missing are left out: %s", things, cause->message);
    else
        gltf_notice(where, "%s that cannot be read are left out: %s", things, cause->message);
}

bool gltf_read_named_file(gltf *file, const char *name, byte_span *out) {
    dio_error error;
    if (file_search_read(&file->search, name, FILE_PLAIN, out, &error)) return true;
    leave_out(gltf_root(file), "files", &error);
    return false;
}

void gltf_leave_out_picture(element where, const dio_error *cause) {
    leave_out(where, "textures", cause);
}
