/* The list of controls. */
#ifndef DIORAMA_CLI_VIEWER_HELP_H
#define DIORAMA_CLI_VIEWER_HELP_H

#include "viewer/viewer.h"

void help_draw(const viewer *v);

#endif
