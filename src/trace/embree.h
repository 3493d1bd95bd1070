/* Embree, which is in a module that a game need not ship. */
#ifndef DIORAMA_TRACE_EMBREE_H
#define DIORAMA_TRACE_EMBREE_H

#include "modules/tracer.h"

/* Set once a device has been opened. */
extern const embree_calls *_Atomic embree;

/* Null on failure. */
embree_device *embree_open(dio_error *error);

#endif
