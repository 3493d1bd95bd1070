/* Committing a large scene can take seconds, and a desktop offers to kill a window that is silent
 * for so long. So the work goes to another thread while this one answers. */
#ifndef DIORAMA_CLI_VIEWER_BUSY_H
#define DIORAMA_CLI_VIEWER_BUSY_H

#include "viewer/viewer.h"

/* The first returns what the job does, and must not be called from a GLFW callback. The
 * second follows the last job of an opening. */
typedef bool busy_job(void *context);
bool busy_opening(viewer *v, const char *name, busy_job *job, void *context);
void busy_end(viewer *v);

#endif
