/* Playing the files' clips. Pausing stops the viewer's clock, so only a jump concerns the scene. */
#ifndef DIORAMA_CLI_VIEWER_PLAYER_H
#define DIORAMA_CLI_VIEWER_PLAYER_H

#include "viewer/viewer.h"

void player_start(viewer *v, const options *given); /* for newly opened files */
void player_resume(viewer *v);                      /* for the same files, read again */
void player_choose(viewer *v, size_t number);
void player_seek(viewer *v, double time);
void player_settle(viewer *v); /* before each commit */
dio_clip player_clip(const viewer *v, size_t number);
double player_time(const viewer *v);

#endif
