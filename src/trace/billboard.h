/* Where a ray query meets a billboard, which is stood up for the query's view. */
#ifndef DIORAMA_TRACE_BILLBOARD_H
#define DIORAMA_TRACE_BILLBOARD_H

#include "trace/ray_query.h"

void query_billboard(ray_query *p, uint32_t index);

#endif
