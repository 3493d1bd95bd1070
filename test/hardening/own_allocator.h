/* Replaces the library's allocator, as a program may, with one that counts and can fail. */
#ifndef DIORAMA_TEST_HARDENING_OWN_ALLOCATOR_H
#define DIORAMA_TEST_HARDENING_OWN_ALLOCATOR_H

#include <stdbool.h>

long live_blocks(void);

/* Lets this many allocations succeed, then fails one. */
void fail_after(long count);

/* Whether that failure came. If not, it no longer will. */
bool end_failure(void);

#endif
