/* The keyboard. help.c lists what is here. */
#ifndef DIORAMA_CLI_VIEWER_KEYS_H
#define DIORAMA_CLI_VIEWER_KEYS_H

#include "viewer/viewer.h"

void keys_listen(viewer *v);
void keys_fly(viewer *v, double seconds);

#endif
