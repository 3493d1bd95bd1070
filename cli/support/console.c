#include "support/console.h"

#include "system/program.h"

#include <ctype.h>
#include <stdarg.h>

void print_plain(FILE *stream, const char *text) {
    for (; *text; text++) fputc(iscntrl((unsigned char)*text) ? '?' : *text, stream);
}

DIO_PRINTF(1, 0) static void say(const char *format, va_list arguments) {
    char line[2 * sizeof(dio_error)];
    vsnprintf(line, sizeof line, format, arguments);
    progress_clear();
    fputs(MESSAGE_START, stderr);
    print_plain(stderr, line);
    fputc('\n', stderr);
}

bool fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    return false;
}

bool fail_for_memory(void) {
    return fail("out of memory");
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void progress(const char *what, size_t done, size_t total) {
    bool same_percentage = total > 1 && done > 0 && done * 100 / total == (done - 1) * 100 / total;
    if (same_percentage || !is_terminal(stderr)) return;
    progress_clear();
    print_plain(stderr, what);
    if (total > 1) fprintf(stderr, ": %zu%%", done * 100 / total);
}

void progress_clear(void) {
    if (is_terminal(stderr)) fputs("\r\033[K", stderr);
}
