/* Hashes that are the same in every release, so files may hold them. */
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

/* XXH3, on every core. These two are never zero. */
uint64_t hash_content(const void *bytes, size_t size);
uint64_t hash_combine(uint64_t hash, uint64_t more);

#endif
