/* Works out what rays need, for what has changed. */
#ifndef DIORAMA_TRACE_REFRESH_H
#define DIORAMA_TRACE_REFRESH_H

#include "trace/replica.h"

/* False when memory runs out. The replica must then be cleared. */
bool replica_refresh(replica *self);

#endif
