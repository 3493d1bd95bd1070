/* How much memory the system lets this process have. */
#ifndef DIORAMA_BASE_ADDRESS_SPACE_H
#define DIORAMA_BASE_ADDRESS_SPACE_H

#include <stdbool.h>
#include <stdint.h>

/* In bytes: the machine's RAM, or its container's limit if that is less. */
uint64_t physical_memory_limit(void);

/* Whether this many more bytes could be mapped now, which `ulimit -v` may forbid. */
bool address_space_has_room(uint64_t size);

#endif
