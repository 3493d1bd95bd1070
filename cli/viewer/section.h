/* The viewer's section planes. The newest has the gizmo while nothing is selected. */
#ifndef DIORAMA_CLI_VIEWER_SECTION_H
#define DIORAMA_CLI_VIEWER_SECTION_H

#include "viewer/viewer.h"

uint32_t section_count(const viewer *v);

/* Through the point, across the unused axis that is nearest to the line of sight. */
void section_add(viewer *v, dio_point point);

/* These two act on the newest. */
void section_remove(viewer *v);
void section_flip(viewer *v);

bool section_has_gizmo(const viewer *v);
void section_place_gizmo(viewer *v);
void section_follow_gizmo(viewer *v, const dio_gizmo_change *change);

#endif
