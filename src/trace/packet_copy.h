/* Copying arrays out of a packet. */
#ifndef DIORAMA_TRACE_PACKET_COPY_H
#define DIORAMA_TRACE_PACKET_COPY_H

#include <diorama/packet.h>

/* Copies from one packet, and remembers whether memory ever ran out. */
typedef struct packet_copier {
    const dio_packet *packet;
    bool failed;
} packet_copier;

/* Zeroed and with EMBREE_PADDING. Null on failure, and for a copy of what is absent. */
void *copier_allocate(packet_copier *in, size_t count, size_t size);
void *copier_copy(packet_copier *in, dio_offset offset, size_t count, size_t size);

#endif
