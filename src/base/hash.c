#include "base/hash.h"

#include "base/array.h"
#include "base/parallel.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { PART_SIZE = 1 << 20, PARTS_AT_ONCE = 256 };

uint64_t hash_combine(uint64_t hash, uint64_t more) {
    return XXH3_64bits_withSeed(&more, sizeof more, hash) | 1;
}

typedef struct hash_job {
    const char *bytes;
    size_t size;
    uint64_t parts[PARTS_AT_ONCE];
} hash_job;

static void hash_parts(void *context, size_t begin, size_t end) {
    hash_job *job = context;
    for (size_t i = begin; i < end; i++)
        job->parts[i] =
            XXH3_64bits(job->bytes + i * PART_SIZE, MIN(job->size - i * PART_SIZE, PART_SIZE));
}

uint64_t hash_content(const void *bytes, size_t size) {
    uint64_t hash = hash_combine(0, size);
    hash_job job;
    for (size_t done = 0; done < size; done += job.size) {
        job.bytes = (const char *)bytes + done;
        job.size = MIN(size - done, (size_t)PART_SIZE * PARTS_AT_ONCE);
        size_t count = DIVIDE_UP(job.size, PART_SIZE);
        parallel_for(count, 1, hash_parts, &job);
        for (size_t i = 0; i < count; i++) hash = hash_combine(hash, job.parts[i]);
    }
    return hash;
}
