#include "system/unicode.h"

#include <diorama/memory.h>

#include <limits.h>
#include <windows.h>

bool utf8_from_utf16(const uint8_t *text, size_t size, uint8_t *out, size_t *out_size) {
    size_t count = size / 2 - 1, room = utf8_room_for_utf16(size), high = text[0] == 0xFF;
    wchar_t *wide = size % 2 == 0 && room <= INT_MAX ? dio_malloc(size) : NULL;
    if (!wide) return false;
    for (size_t i = 0; i < count; i++)
        wide[i] = (wchar_t)(text[2 * i + 2 + high] << 8 | text[2 * i + 3 - high]);
    *out_size = (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, (int)count,
                                            (char *)out, (int)room, NULL, NULL);
    dio_free(wide);
    return *out_size > 0 || count == 0;
}
