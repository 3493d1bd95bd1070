/* A scene in a window. Without GLFW, no_window.c takes the place of window.c. */
#ifndef DIORAMA_CLI_WINDOW_H
#define DIORAMA_CLI_WINDOW_H

#include "demos.h"
#include "options.h"

/* Why no window can be opened, or null if one can. */
const char *why_no_window(void);

/* Returns when the user closes the window. `preset` is as in shot_compose. `update`, unless
 * null, animates the scene. */
bool window_show(const char *title, dio_scene *scene, const dio_camera *preset, demo_update *update,
                 const options *given);

#endif
