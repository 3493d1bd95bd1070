#include "system/unicode.h"

#include <iconv.h>

bool utf8_from_utf16(const uint8_t *text, size_t size, uint8_t *out, size_t *out_size) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return false;
    char *from = (char *)text, *to = (char *)out;
    size_t room = utf8_room_for_utf16(size);
    bool ok = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *out_size = (size_t)(to - (char *)out);
    return ok;
}
