/* Picks and ray casts: the first thing along a ray that is solid enough to count. */
#ifndef DIORAMA_TRACE_QUERIES_H
#define DIORAMA_TRACE_QUERIES_H

#include "trace/picture.h"

#include <diorama/trace.h>

/* These take a refreshed scene. */
void trace_owners(replica *scene, const traced_view *view, dio_pixel_box box, dio_pixel_owner *out);
dio_pick trace_pick(replica *scene, const traced_view *view, const dio_pick_desc *desc);
void trace_rays(replica *scene, size_t count, const dio_ray *rays, dio_cast_desc desc,
                dio_ray_hit *hits);

#endif
