/* Numbers that tell one scene, engine or replay from another. */
#ifndef DIORAMA_BASE_IDENTITY_H
#define DIORAMA_BASE_IDENTITY_H

#include <stdint.h>

/* A number that all but surely differs from that of any other thing, at any address and time. */
uint32_t new_identity(const void *thing);

/* Where the generations of a new scene's or engine's ids start: odd, under 2^31, and far from that
 * of any made shortly before. It is the same on each run of a program, and 1 for the first. */
uint32_t new_first_generation(void);

#endif
