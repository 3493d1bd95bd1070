/* What the viewer tells its user: notices, and the window's title. */
#ifndef DIORAMA_CLI_VIEWER_STATUS_H
#define DIORAMA_CLI_VIEWER_STATUS_H

#include "viewer/panel.h"

void status_update_title(viewer *v);
void status_title_opening(viewer *v, const char *name);
void status_tell(viewer *v, const char *format, ...) DIO_PRINTF(2, 3);
void status_warn(viewer *v, const char *message);
void status_expire_notice(viewer *v);

/* Something must be selected. */
line status_selection_label(const viewer *v);

#endif
