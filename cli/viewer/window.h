/* The viewer's window. Each call returns when the user closes it. Without GLFW, no_window.c takes
 * the place of window.c. */
#ifndef DIORAMA_CLI_VIEWER_WINDOW_H
#define DIORAMA_CLI_VIEWER_WINDOW_H

#include "viewer/feed.h"

/* Why no window can be opened, or null if one can. */
const char *why_no_window(void);

/* Connects to the display, and adds what a window asks of the engine's device. */
bool window_prepare(dio_vulkan_desc *desc);

/* Shows the files that the options name. */
bool window_show_files(const options *given);

/* Shows a scene that stays the caller's. `selected` may be null. */
bool window_show(const char *title, const subject *shown, dio_object selected,
                 const options *given);

/* Shows packets that have no scene. The user can pause and take over the camera; there is no
 * selection and no text on screen. */
bool window_play(const char *title, window_feed *feed, void *user, const options *given);

#endif
