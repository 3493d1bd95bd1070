/* Saving what the window shows. */
#ifndef DIORAMA_CLI_VIEWER_SCREENSHOT_H
#define DIORAMA_CLI_VIEWER_SCREENSHOT_H

#include "viewer/viewer.h"

void screenshot_save(viewer *v, dio_view view);

#endif
