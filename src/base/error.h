/* Filling in a dio_error. */
#ifndef DIORAMA_BASE_ERROR_H
#define DIORAMA_BASE_ERROR_H

#include <diorama/base.h>

#include <stdarg.h>

/* Both return false, so that a failing function can return them. `error` may be null, and the
 * arguments may include its present message. Control characters become spaces, which keeps a
 * message to one line whatever names it quotes. */
bool error_set(dio_error *error, dio_status code, const char *format, ...) DIO_PRINTF(3, 4);
bool error_set_list(dio_error *error, dio_status code, const char *format, va_list arguments)
    DIO_PRINTF(3, 0);

bool error_no_memory(dio_error *error);

#endif
