/* A source of packets, which the window shows in place of a scene. */
#ifndef DIORAMA_CLI_VIEWER_FEED_H
#define DIORAMA_CLI_VIEWER_FEED_H

#include "drawing/still.h"

typedef enum feed_state { FEED_FAILED, FEED_PLAYING, FEED_ENDED } feed_state;

/* Applies the packets that are due `time` seconds into playing, and sets the camera. If it fails it
 * says why; once it has ended it is not called again. */
typedef feed_state window_feed(void *user, const renderer *r, double time, dio_camera *camera);

#endif
