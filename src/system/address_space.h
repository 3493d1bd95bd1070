/* How much memory the system lets this process have. */
#ifndef DIORAMA_SYSTEM_ADDRESS_SPACE_H
#define DIORAMA_SYSTEM_ADDRESS_SPACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In bytes: the machine's RAM, or its container's limit if that is less. */
uint64_t physical_memory_limit(void);

/* Whether this many more bytes could be mapped now, which `ulimit -v` may forbid. */
bool address_space_has_room(uint64_t size);

/* Gives back the pages of a large block that is about to be freed, a few at a time. Unmapping them
 * all at once stalls every other thread that maps memory or faults. */
void discard_pages(void *block, size_t size);

/* For a fresh block that is about to be filled, most of whose cost is otherwise its page faults. */
void prefer_huge_pages(void *block, size_t size);

#endif
