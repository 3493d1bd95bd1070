/* The open files. Each opening makes a scene of its own, which replaces the old one only once it is
 * whole. */
#ifndef DIORAMA_CLI_VIEWER_DOCUMENT_H
#define DIORAMA_CLI_VIEWER_DOCUMENT_H

#include "viewer/viewer.h"

/* Files that cannot be opened leave the viewer as it was, and showing why. A drop only
 * asks, and document_watch opens. */
bool document_open(viewer *v, const options *given);
void document_drop(viewer *v, size_t count, const char *const *paths);

/* Files are read on a thread while the window goes on. False if the first ones fail. */
bool document_watch(viewer *v);
void document_close(document *closed, bool succeeded);

#endif
