/* A capture holds packets as they are in memory, and says how large each of their structs was. So a
 * later release, whose records have grown at their ends, can still read it. */
#ifndef DIORAMA_CAPTURE_RECORD_SIZES_H
#define DIORAMA_CAPTURE_RECORD_SIZES_H

#include "capture/blocks.h"
#include "packet/layout.h"

enum { FIXED_STRUCTS = 7 };

typedef struct record_sizes {
    uint32_t fixed[FIXED_STRUCTS]; /* the header, and the items of records' arrays */
    uint32_t sections[SECTION_COUNT];
} record_sizes;

record_sizes record_sizes_now(void);

/* Takes a capture's sizes from a message, if this release can read its packets. */
bool record_sizes_read(const byte_buffer *message, record_sizes *out, dio_error *error);

/* Gives an unchecked packet today's sizes. Fields that its records lacked are zero. */
bool packet_widen(byte_buffer *packet, const record_sizes *old, dio_error *error);

#endif
