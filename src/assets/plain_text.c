#include "assets/plain_text.h"

#include "system/unicode.h"

bool plain_text(gltf *file, byte_span *content) {
    if (!span_starts_with(*content, "\xFF\xFE") && !span_starts_with(*content, "\xFE\xFF")) {
        *content = span_skip_byte_order_mark(*content);
        return true;
    }
    uint8_t *text = gltf_take(file, utf8_room_for_utf16(content->size), 1);
    size_t size;
    if (!text || !utf8_from_utf16(content->data, content->size, text, &size))
        return gltf_fail(gltf_root(file), DIO_ERROR_FORMAT,
                         "has text that starts as UTF-16 but is not; save it as UTF-8");
    *content = (byte_span){text, size};
    return true;
}

const char *joined_text(gltf *file, byte_span first, byte_span second) {
    char *text = gltf_take(file, first.size + second.size + 1, 1);
    if (text && first.size > 0) memcpy(text, first.data, first.size);
    if (text && second.size > 0) memcpy(text + first.size, second.data, second.size);
    return text;
}

byte_span model_stem(const gltf *file) {
    const char *name = path_last_name(file->path), *ending = strrchr(name, '.');
    return (byte_span){(const uint8_t *)name, ending ? (size_t)(ending - name) : strlen(name)};
}
