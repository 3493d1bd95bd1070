/* Where Diorama's own host memory comes from. By default these call the C library's. A program
 * that defines all four replaces them when it is linked, so there is nothing to set up in time.
 * They must act and align as their namesakes do, on any thread. */
#ifndef DIORAMA_MEMORY_H
#define DIORAMA_MEMORY_H

#include "base.h"

/* A DLL can call only what a program exports. */
#ifdef _WIN32
#define DIO_REPLACEABLE __declspec(dllexport)
#else
#define DIO_REPLACEABLE
#endif

/* Null means that memory ran out, and the call that needed it fails with DIO_ERROR_MEMORY. */
DIO_API DIO_REPLACEABLE void *dio_malloc(size_t size);

/* Zeroed. Null also if count times size overflows. */
DIO_API DIO_REPLACEABLE void *dio_calloc(size_t count, size_t size);

/* `block` may be null. On failure it stays valid. */
DIO_API DIO_REPLACEABLE void *dio_realloc(void *block, size_t size);

/* `block` may be null. */
DIO_API DIO_REPLACEABLE void dio_free(void *block);

#endif
