/* Where a ray query meets an object's triangles, lines or points. */
#ifndef DIORAMA_TRACE_OBJECT_H
#define DIORAMA_TRACE_OBJECT_H

#include "trace/ray_query.h"

/* `entry` is no farther than the object. */
void query_object(ray_query *p, uint32_t index, double entry);

#endif
