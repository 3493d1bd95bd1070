/* The viewer's window. Each call returns when the user closes it. Without GLFW, no_window.c takes
 * the place of window.c. */
#ifndef DIORAMA_CLI_VIEWER_WINDOW_H
#define DIORAMA_CLI_VIEWER_WINDOW_H

#include "drawing/still.h"

/* Why no window can be opened, or null if one can. */
const char *why_no_window(void);

/* Connects to the display, and adds what a window asks of the engine's device. */
bool window_prepare(dio_vulkan_desc *desc);

/* Shows the files that the options name. */
bool window_show_files(const options *given);

/* Shows a scene that stays the caller's. `selected` may be null. */
bool window_show(const char *title, const subject *shown, dio_object selected,
                 const options *given);

typedef enum feed_state { FEED_FAILED, FEED_PLAYING, FEED_ENDED } feed_state;

/* Applies the packets that are due `time` seconds into playing, and sets the camera. If it fails it
 * says why; once it has ended it is not called again. */
typedef feed_state window_feed(void *user, const renderer *r, double time, dio_camera *camera);

/* Shows packets that have no scene. The user can pause and take over the camera; there is no
 * selection and no text on screen. */
bool window_play(const char *title, window_feed *feed, void *user, const options *given);

#endif
