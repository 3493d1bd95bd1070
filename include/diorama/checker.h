/* Engines trust their packets. A checker stands before one that gets them from a file, a network or
 * a plug-in: it follows the same sequence, and passes only what keeps every promise of packet.h. */
#ifndef DIORAMA_CHECKER_H
#define DIORAMA_CHECKER_H

#include "base.h"

/* It remembers what the packets passed so far have defined. */
typedef struct dio_checker dio_checker;

/* How strict a checker is. */
typedef struct dio_checker_desc {
    /* Engines keep tables as long as the highest index, so an index far above the number of records
     * seen is refused as DIO_ERROR_LIMIT. A scene that was huge and is now mostly empty or hidden
     * does send those; this lets them through. */
    bool allow_sparse;
    /* A shader is code that nothing can check, so without this a packet that has one is refused. */
    bool allow_shaders;
} dio_checker_desc;

/* Null only when memory runs out. */
DIO_API dio_checker *dio_checker_create(const dio_checker_desc *desc);

/* The packets that it passed stay the caller's. Null is allowed. */
DIO_API void dio_checker_destroy(dio_checker *checker);

/* The `size` bytes as a packet, if it is safe to apply after those passed so far. Else null, with
 * the cause in `error` (which may be null), and the next packet must be a snapshot. `bytes` is
 * aligned to 16, and must not change between this call and the engine's. */
DIO_API const dio_packet *dio_checker_pass(dio_checker *checker, const void *bytes, size_t size,
                                           dio_error *error);

#endif
