#include "trace/packet_copy.h"

#include "base/array.h"
#include "trace/embree.h"

#include <diorama/memory.h>

void *copier_allocate(packet_copier *in, size_t count, size_t size) {
    void *block = dio_calloc(count + DIVIDE_UP(EMBREE_PADDING, size), size);
    in->failed |= !block;
    return block;
}

void *copier_copy(packet_copier *in, dio_offset offset, size_t count, size_t size) {
    void *block = offset ? copier_allocate(in, count, size) : NULL;
    return block ? memcpy(block, (const char *)in->packet + offset, count * size) : NULL;
}
