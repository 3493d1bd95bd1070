/* Blobs: blocks of memory that count their users, whom any threads may be. One is written only
 * while its maker is its one user. Null is allowed everywhere, and stays null.
 *
 * A blob may be registered under a key, for the whole process, which is how equal data from
 * different files is stored once. That does not keep it alive. */
#ifndef DIORAMA_BASE_BLOB_H
#define DIORAMA_BASE_BLOB_H

#include <stddef.h>
#include <stdint.h>

/* Frees what a blob points to. */
typedef void blob_finalizer(void *blob);

/* Aligned to 16 and padded to that with zeros, but otherwise not cleared. `finalize` is optional.
 * Null when memory runs out, here and below. */
void *blob_create(size_t size, blob_finalizer *finalize);
void *blob_copy(const void *bytes, size_t size);

const void *blob_retain(const void *blob);
void blob_release(const void *blob);

size_t blob_size(const void *blob);

/* Zero if it is not registered. */
uint64_t blob_key(const void *blob);

/* Retained, or null. */
const void *blob_find(uint64_t key);

/* These two take over the caller's use of a blob that has no other user. They return it, or else
 * the one that is registered already: under that key; with the same bytes. */
const void *blob_register(const void *blob, uint64_t key);
const void *blob_intern(const void *blob);

#endif
