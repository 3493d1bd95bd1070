#include "system/plain_locale.h"

#include <locale.h>
#include <stddef.h>

void *plain_locale_enter(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : NULL;
}

void plain_locale_leave(void *previous) {
    freelocale(uselocale(previous));
}
