/* A hash of bytes that is the same in every release, so files may hold it. */
#ifndef DIORAMA_BASE_HASH_H
#define DIORAMA_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* FNV-1a. */
static inline uint32_t hash_bytes(const void *bytes, size_t size) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619u;
    return hash;
}

#endif
