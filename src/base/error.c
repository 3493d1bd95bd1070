#include "base/error.h"

#include <stdio.h>
#include <string.h>

/* Ends an overlong message between UTF-8 characters. */
static void mark_cut(char *message, size_t size) {
    size_t end = size - sizeof "...";
    while (end > 0 && ((unsigned char)message[end] & 0xC0) == 0x80) end--;
    memcpy(message + end, "...", sizeof "...");
}

bool error_set_list(dio_error *error, dio_status code, const char *format, va_list arguments) {
    if (!error) return false;
    dio_error fresh = {.code = code};
    int length = vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    if (length >= (int)sizeof fresh.message) mark_cut(fresh.message, sizeof fresh.message);
    for (char *c = fresh.message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7F) *c = ' ';
    *error = fresh;
    return false;
}

bool error_set(dio_error *error, dio_status code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(error, code, format, arguments);
    va_end(arguments);
    return false;
}

bool error_no_memory(dio_error *error) {
    return error_set(error, DIO_ERROR_MEMORY, "out of memory");
}
