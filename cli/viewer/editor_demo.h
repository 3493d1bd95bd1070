/* The demo that starts with something selected. It needs no window. */
#ifndef DIORAMA_CLI_VIEWER_EDITOR_DEMO_H
#define DIORAMA_CLI_VIEWER_EDITOR_DEMO_H

#include "drawing/still.h"

#include <diorama/override.h>

extern const demo editor_demo;

dio_object editor_demo_selection(dio_scene *scene);

/* Outlines the selection and draws its gizmo, as the window would, for a picture. */
bool editor_demo_pose(const subject *shown, const options *given);

/* How the viewer marks what is selected. */
dio_override_desc selection_outline(void);

#endif
