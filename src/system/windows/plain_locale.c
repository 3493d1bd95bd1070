/* MinGW reads and writes numbers in code of its own, which asks localeconv for the decimal point.
 * Its C library has no locale for one thread, so the linker sends that call here. */
#include "system/plain_locale.h"

#include <locale.h>
#include <stddef.h>

static struct lconv plain = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
static char the_hosts;
static _Thread_local void *current = &the_hosts;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's own names */
__typeof__(localeconv) __real_localeconv, __wrap_localeconv;

struct lconv *__wrap_localeconv(void) {
    return current == &plain ? &plain : __real_localeconv();
}
/* NOLINTEND(bugprone-reserved-identifier) */

void *plain_locale_enter(void) {
    void *previous = current;
    current = &plain;
    return previous;
}

void plain_locale_leave(void *previous) {
    current = previous;
}
