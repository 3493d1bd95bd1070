#include "window.h"

#include "console.h"

const char *why_no_window(void) {
    return "this build has no GLFW to open a window with";
}

bool window_show(const char *title, dio_scene *scene, const dio_camera *preset, demo_update *update,
                 const options *given) {
    (void)scene, (void)preset, (void)update, (void)given;
    return fail("%s: %s", title, why_no_window());
}
