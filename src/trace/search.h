/* Walks the trees of objects and billboards for a ray query. */
#ifndef DIORAMA_TRACE_SEARCH_H
#define DIORAMA_TRACE_SEARCH_H

#include "trace/ray_query.h"

/* Finds up to `wanted` fragments, and returns whether there are any. A search for one is for what
 * stops a ray, which additive light never does. */
bool query_search(ray_query *p, uint32_t wanted);

#endif
