/* The clock, in the unit that figures are given in. */
#ifndef DIORAMA_CLI_SUPPORT_TIME_H
#define DIORAMA_CLI_SUPPORT_TIME_H

#include "system/clock.h"

static inline double now_ms(void) {
    return 1e3 * clock_seconds();
}

#endif
