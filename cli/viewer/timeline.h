/* The list of clips, and the bar that plays and scrubs the chosen one. */
#ifndef DIORAMA_CLI_VIEWER_TIMELINE_H
#define DIORAMA_CLI_VIEWER_TIMELINE_H

#include "viewer/viewer.h"

/* Pressing says whether the cursor is on it. */
void timeline_draw(const viewer *v);
bool timeline_press(viewer *v);
void timeline_scrub(viewer *v);

#endif
