/* A program may have a name that the library uses inside. Neither may get the other's. */
#include <stdlib.h>

void array_reserve(void);
void array_reserve(void) {
    abort();
}
