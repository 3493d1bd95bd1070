/* What the viewer draws over the scene. */
#ifndef DIORAMA_CLI_VIEWER_OVERLAY_H
#define DIORAMA_CLI_VIEWER_OVERLAY_H

#include "viewer/viewer.h"

void overlay_draw(viewer *v);

#endif
