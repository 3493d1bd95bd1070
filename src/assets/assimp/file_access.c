#include "assets/assimp/file_access.h"

#include "assets/gltf/named_files.h"

#include <diorama/memory.h>

typedef struct open_file {
    struct aiFile callbacks; /* first, so that they can find the rest */
    byte_span content;
    size_t position;
    bool has_lone_returns; /* as line ends, across which Assimp does not continue a line */
} open_file;

static size_t read_items(struct aiFile *handle, char *out, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    if (size == 0) return 0;
    count = MIN(count, (file->content.size - file->position) / size);
    if (count > 0) memcpy(out, file->content.data + file->position, count * size);
    for (size_t i = 0; file->has_lone_returns && i < count * size; i++)
        if (out[i] == '\r') out[i] = '\n';
    file->position += count * size;
    return count;
}

static size_t tell_position(struct aiFile *handle) {
    return ((open_file *)handle)->position;
}

static size_t tell_size(struct aiFile *handle) {
    return ((open_file *)handle)->content.size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)handle;
    if (origin == aiOrigin_CUR) offset += file->position;
    if (origin == aiOrigin_END) offset += file->content.size;
    if (offset > file->content.size) return aiReturn_FAILURE;
    file->position = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_named(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    const file_access *access = (void *)io->UserData;
    gltf *model = access->file;
    byte_span content = access->content;
    if (strcmp(name, access->name) != 0 && !gltf_read_named_file(model, name, &content))
        return NULL;
    open_file *file = dio_malloc(sizeof *file);
    if (!file) {
        gltf_fail_for_memory(model);
        return NULL;
    }
    *file = (open_file){{.ReadProc = read_items,
                         .TellProc = tell_position,
                         .FileSizeProc = tell_size,
                         .SeekProc = seek},
                        span_skip_byte_order_mark(content),
                        .has_lone_returns = !span_starts_with(content, "Kaydara FBX Binary") &&
                                            span_line_end(content) == '\r'};
    return &file->callbacks;
}

static void close_handle(struct aiFileIO *io, struct aiFile *handle) {
    (void)io;
    dio_free(handle);
}

struct aiFileIO file_access_callbacks(file_access *access) {
    return (struct aiFileIO){open_named, close_handle, (char *)access};
}
