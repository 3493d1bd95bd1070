/* Of a selection, the objects that no other in it carries along. */
#ifndef DIORAMA_TOOLS_TOPMOST_H
#define DIORAMA_TOOLS_TOPMOST_H

#include <diorama/base.h>

/* Writes each such object once to `out`, which has room for `count`, and returns how many: none
 * only if there were none, or memory ran out. All of `objects` are live. */
size_t find_topmost(dio_scene *scene, size_t count, const dio_object *objects, dio_object *out);

#endif
