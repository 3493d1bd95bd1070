/* What is selected and what is hidden. */
#ifndef DIORAMA_CLI_VIEWER_SELECTION_H
#define DIORAMA_CLI_VIEWER_SELECTION_H

#include "viewer/viewer.h"

/* Each drawn part stands for itself, but a skinned one for its character. */
void selection_add(viewer *v, dio_object part);
void selection_toggle(viewer *v, dio_object part);
void selection_clear(viewer *v);
void selection_take_parents(viewer *v);
void selection_hide(viewer *v);
void selection_isolate(viewer *v);
void selection_show_all(viewer *v);
void selection_hide_only(viewer *v, const object_list *objects);
void selection_place_gizmo(viewer *v);
dio_bounds selection_bounds(const viewer *v);

#endif
