#include "base/blob.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "base/parallel.h"
#include "system/address_space.h"

#include <diorama/memory.h>

#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>

enum { ALIGNMENT = 16, LARGE = 8 << 20 };

typedef struct header {
    alignas(ALIGNMENT) atomic_size_t users;
    size_t size;
    uint64_t key;
    blob_finalizer *finalize;
} header;

static pthread_mutex_t registry_lock = PTHREAD_MUTEX_INITIALIZER;
static hash_table registry;

static header *header_of(const void *blob) {
    return (header *)blob - 1;
}

void *blob_create(size_t size, blob_finalizer *finalize) {
    size_t padded = ROUND_UP(size, ALIGNMENT);
    header *made = size <= PTRDIFF_MAX / 2 ? dio_malloc(sizeof *made + padded) : NULL;
    if (!made) return NULL;
    prefer_huge_pages(made + 1, size);
    *made = (header){1, size, .finalize = finalize};
    memset((char *)(made + 1) + size, 0, padded - size);
    return made + 1;
}

void *blob_copy(const void *bytes, size_t size) {
    void *made = bytes ? blob_create(size, NULL) : NULL;
    if (made) parallel_copy(made, bytes, size);
    return made;
}

const void *blob_retain(const void *blob) {
    if (blob) header_of(blob)->users++;
    return blob;
}

void blob_release(const void *blob) {
    if (!blob || --header_of(blob)->users > 0) return;
    header *own = header_of(blob);
    if (own->key) {
        pthread_mutex_lock(&registry_lock);
        hash_table_remove(&registry, own->key, blob);
        pthread_mutex_unlock(&registry_lock);
    }
    if (own->finalize) own->finalize(own + 1);
    if (own->size > LARGE) discard_pages(own + 1, own->size);
    dio_free(own);
}

size_t blob_size(const void *blob) {
    return blob ? header_of(blob)->size : 0;
}

uint64_t blob_key(const void *blob) {
    return blob ? header_of(blob)->key : 0;
}

/* One whose last user has gone is waiting for the lock, to leave the registry. */
static const void *retain_registered(uint64_t key) {
    const void *found = hash_table_find(&registry, key);
    size_t users = found ? header_of(found)->users : 0;
    while (users > 0 && !atomic_compare_exchange_weak(&header_of(found)->users, &users, users + 1))
        continue;
    return users > 0 ? found : NULL;
}

const void *blob_find(uint64_t key) {
    pthread_mutex_lock(&registry_lock);
    const void *found = retain_registered(key);
    pthread_mutex_unlock(&registry_lock);
    return found;
}

/* If memory runs out the blob merely stays unregistered. */
static const void *find_or_add(const void *blob, uint64_t key) {
    pthread_mutex_lock(&registry_lock);
    const void *found = retain_registered(key);
    if (!found && hash_table_set(&registry, key, blob)) header_of(blob)->key = key;
    pthread_mutex_unlock(&registry_lock);
    return found;
}

const void *blob_register(const void *blob, uint64_t key) {
    const void *found = blob && key ? find_or_add(blob, key) : NULL;
    if (found) blob_release(blob);
    return found ? found : blob;
}

const void *blob_intern(const void *blob) {
    size_t size = blob_size(blob);
    const void *found = size > 0 ? find_or_add(blob, hash_content(blob, size)) : NULL;
    bool is_equal = found && blob_size(found) == size && same_bytes(found, blob, size);
    blob_release(is_equal ? blob : found);
    return is_equal ? found : blob;
}
