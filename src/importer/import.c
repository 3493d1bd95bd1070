#include "importer/import.h"

#include "importer/reply.h"

#include <diorama/memory.h>

#include <stdlib.h>

void import_fail(dio_status code, const char *format, ...) {
    dio_error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&error, code, format, arguments);
    va_end(arguments);
    reply_with_error(&error);
}

void import_fail_for_memory(void) {
    reply_with_error(&(dio_error){DIO_ERROR_MEMORY});
}

void import_leave_out(import *im, const char *things) {
    const char *list = im->left_out.message;
    if (!strstr(list, things))
        error_set(&im->left_out, DIO_OK, "%s%s%s", list, list[0] ? ", " : "", things);
}

void import_name_picture(import *im, const char *path) {
    if (path[0]) PUSH(&im->pictures, string(path));
}

void *import_take(size_t count, size_t item_size) {
    void *items = dio_calloc(MAX(count, 1), item_size);
    if (!items) import_fail_for_memory();
    return items;
}

char *import_copy_text(const void *text, size_t length) {
    return memcpy(NEW(char, length + 1), text, length);
}

double import_blender_version(const char *program) {
    if (!span_starts_with(span_of_text(program), "Blender")) return 0;
    double version = strtod(program + strcspn(program, "0123456789"), NULL);
    return version < 100 ? version : version / 100; /* 2.48 called itself 248 */
}
