/* The mouse. Each event is acted on as it comes, so none is lost to a slow frame. */
#ifndef DIORAMA_CLI_VIEWER_MOUSE_H
#define DIORAMA_CLI_VIEWER_MOUSE_H

#include "viewer/viewer.h"

void mouse_listen(viewer *v);
void mouse_cancel_drag(viewer *v);

#endif
