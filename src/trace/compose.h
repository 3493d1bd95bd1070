/* Putting a view's picture into a render target, or over another view's. */
#ifndef DIORAMA_TRACE_COMPOSE_H
#define DIORAMA_TRACE_COMPOSE_H

#include "trace/picture.h"

/* Makes the view's picture the texture of its target, in sRGB bytes. False when memory runs out. */
bool fill_target(replica *scene, const traced_view *view);

/* Lays the picture of the draw's view over that of the one that it goes onto. */
void lay_over(const dio_draw_call *draw);

#endif
