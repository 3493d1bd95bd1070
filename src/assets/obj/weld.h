/* From an OBJ's corners, which have an index for each attribute, to vertices, which have one. */
#ifndef DIORAMA_ASSETS_OBJ_WELD_H
#define DIORAMA_ASSETS_OBJ_WELD_H

#include "assets/obj/content.h"
#include "assets/scan/bare_mesh.h"

typedef struct welder welder;

/* The content must outlast it. Null after recording a failure. */
welder *welder_create(gltf *file, const obj_content *content);
void welder_destroy(welder *w);

/* Makes one mesh of runs that have the same mode, with positions as seen from `origin`. False after
 * recording a failure. */
bool welder_make_mesh(welder *w, const obj_run *runs, size_t run_count, dio_point origin,
                      bool with_colors, bare_mesh *out);

#endif
