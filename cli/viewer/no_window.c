#include "viewer/window.h"

#include "support/console.h"

const char *why_no_window(void) {
    return "this build has no GLFW to open a window with";
}

bool window_prepare(dio_vulkan_desc *desc) {
    (void)desc;
    return fail("%s", why_no_window());
}

bool window_show_files(const options *given) {
    return window_play(given->operands[0], NULL, NULL, given);
}

bool window_show(const char *title, const subject *shown, dio_object selected,
                 const options *given) {
    (void)shown, (void)selected;
    return window_play(title, NULL, NULL, given);
}

bool window_play(const char *title, window_feed *feed, void *user, const options *given) {
    (void)feed, (void)user, (void)given;
    return fail("%s: %s", title, why_no_window());
}
