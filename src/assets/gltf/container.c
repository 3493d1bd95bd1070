#include "assets/gltf/container.h"

#include "assets/gltf/extensions.h"
#include "assets/gltf/named_files.h"
#include "assets/uri.h"
#include "base/error.h"

#include <stdlib.h>

static uint32_t word_at(byte_span bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes.data + offset, sizeof word);
    return word;
}

/* If the next chunk has this type, moves it from `rest` to `out`. */
static bool take_chunk(gltf *file, byte_span *rest, uint32_t type, byte_span *out) {
    if (rest->size < CHUNK_HEADER_SIZE || word_at(*rest, 4) != type) return true;
    size_t size = word_at(*rest, 0), room = rest->size - CHUNK_HEADER_SIZE;
    if (size > room)
        return error_set(&file->error, DIO_ERROR_FORMAT,
                         "the GLB's %s chunk is truncated: it has %zu of its %zu bytes",
                         type == CHUNK_JSON ? "JSON" : "binary", room, size);
    *out = (byte_span){rest->data + CHUNK_HEADER_SIZE, size};
    *rest = span_skip(*rest, CHUNK_HEADER_SIZE + size);
    return true;
}

static bool split_glb(gltf *file, byte_span whole, byte_span *text) {
    dio_error *error = &file->error;
    if (whole.size < GLB_HEADER_SIZE)
        return error_set(error, DIO_ERROR_FORMAT, "the GLB is truncated within its header");
    uint32_t version = word_at(whole, 4), length = word_at(whole, 8);
    if (version != 2)
        return error_set(error, DIO_ERROR_UNSUPPORTED, "is GLB version %u; only 2 is read",
                         version);
    if (length > whole.size)
        return error_set(error, DIO_ERROR_FORMAT,
                         "the GLB is truncated: it has %zu of its %u bytes", whole.size, length);

    byte_span rest = span_skip(whole, GLB_HEADER_SIZE);
    *text = (byte_span){0};
    if (!take_chunk(file, &rest, CHUNK_JSON, text)) return false;
    if (!text->data) return error_set(error, DIO_ERROR_FORMAT, "the GLB has no JSON chunk");
    return take_chunk(file, &rest, CHUNK_BINARY, &file->binary_chunk);
}

/* Editors add a byte-order mark, and some exporters pad with zeros. */
static byte_span trim(byte_span text) {
    text = span_skip_byte_order_mark(text);
    while (text.size > 0 && text.data[text.size - 1] == 0) text.size--;
    return text;
}

static bool starts_an_object(byte_span text) {
    while (text.size > 0 && text.data[0] && strchr(" \t\r\n", text.data[0]))
        text = span_skip(text, 1);
    return span_starts_with(text, "{");
}

static bool parse(gltf *file, byte_span text) {
    if (text.size == 0) return error_set(&file->error, DIO_ERROR_FORMAT, "is empty");
    if (!starts_an_object(text))
        return error_set(
            &file->error, DIO_ERROR_FORMAT,
            "is not glTF, and its name does not end in .fbx, .obj, .ply, .stl or .dae");
    file->root = json_parse(text, &file->memory, &file->error);
    return file->root != NULL;
}

/* Any 2.x is read, unless its minVersion says that it cannot do without what 2.0 lacks. */
static bool check_version(element root) {
    if (!gltf_has(root, "asset"))
        return gltf_fail(root, DIO_ERROR_FORMAT, "is JSON but not glTF: asset is missing");
    element asset = gltf_object(root, "asset");
    if (!gltf_require(asset, "version")) return false;
    const char *version = gltf_string(asset, "version", "");
    const char *minimum = gltf_string(asset, "minVersion", "2.0");
    if (strtol(version, NULL, 10) != 2)
        return gltf_fail(asset, DIO_ERROR_UNSUPPORTED, "version is \"%s\"; only glTF 2 is read",
                         version);
    char *after_major;
    long major = strtol(minimum, &after_major, 10);
    long minor = *after_major == '.' ? strtol(after_major + 1, NULL, 10) : 0;
    if (major > 2 || (major == 2 && minor > 0))
        return gltf_fail(asset, DIO_ERROR_UNSUPPORTED,
                         "minVersion is \"%s\"; only glTF 2.0 is read", minimum);
    return gltf_ok(root.file);
}

bool gltf_check_size(gltf *file) {
    uint8_t bytes[GLB_HEADER_SIZE + CHUNK_HEADER_SIZE];
    byte_span start = {bytes, sizeof bytes};
    size_t size;
    if (!file_peek(file->path, bytes, &start.size, &size, &file->error)) return false;
    if (span_starts_with(start, "glTF") && start.size == sizeof bytes)
        size = MIN(size, word_at(start, GLB_HEADER_SIZE));
    return json_check_size(size, &file->error);
}

bool gltf_open(gltf *file, byte_span content) {
    byte_span text = content;
    if (span_starts_with(content, "glTF") && !split_glb(file, content, &text)) return false;
    return parse(file, trim(text)) && check_version(gltf_root(file)) &&
           gltf_check_extensions(gltf_root(file)) && gltf_index_tables(file) &&
           gltf_report_uris(file);
}

static bool read_buffer_uri(element buffer, byte_span *out) {
    dio_error error;
    return gltf_read_uri(buffer, FILE_PLAIN, out, &error) || gltf_fail_with(buffer, &error);
}

static bool is_binary_chunk(element buffer) {
    return buffer.index == 0 && buffer.file->binary_chunk.data && !gltf_has(buffer, "uri");
}

static void read_buffer(element buffer, void *part) {
    byte_span *bytes = part;
    gltf_require(buffer, "byteLength");
    size_t length = gltf_integer(buffer, "byteLength", 0);
    if (is_binary_chunk(buffer))
        *bytes = buffer.file->binary_chunk;
    else if (!read_buffer_uri(buffer, bytes))
        return;
    if (length > bytes->size) {
        const char *uri = gltf_string(buffer, "uri", "the binary chunk");
        gltf_fail(buffer, DIO_ERROR_FORMAT, "%s is truncated: it has %zu of its %zu bytes",
                  uri_is_data(uri) ? "the data URI" : uri, bytes->size, length);
    }
    bytes->size = length;
}

bool gltf_buffer_range(element from, byte_span *out) {
    gltf_require(from, "buffer");
    gltf_require(from, "byteLength");
    size_t offset = gltf_integer(from, "byteOffset", 0);
    size_t length = gltf_integer(from, "byteLength", 0);
    element source = gltf_reference(from, "buffer", GLTF_BUFFERS);
    const byte_span *buffer = gltf_once(source, sizeof *buffer, read_buffer);
    if (!buffer) return false;
    if (offset + length > buffer->size)
        return gltf_fail(from, DIO_ERROR_FORMAT, "ends at byte %zu, but buffer %u has %zu bytes",
                         offset + length, source.index, buffer->size);
    *out = (byte_span){buffer->data + offset, length};
    return true;
}
