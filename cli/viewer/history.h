/* Undo and redo. */
#ifndef DIORAMA_CLI_VIEWER_HISTORY_H
#define DIORAMA_CLI_VIEWER_HISTORY_H

#include "viewer/viewer.h"

/* What an edit may change. */
typedef enum edit_kind {
    EDIT_TRANSFORMS, /* of the selection */
    EDIT_VISIBILITY,
    EDIT_SECTION
} edit_kind;

/* Call this before an edit, and one of the next two after it. `name` is a constant. */
void history_begin(viewer *v, edit_kind kind, const char *name);

/* Keeps it for undoing, unless it changed nothing. */
void history_end(viewer *v);

/* Puts things back exactly as they were. */
void history_cancel(viewer *v);

void history_undo(viewer *v);
void history_redo(viewer *v);
void history_clear(viewer *v);

#endif
