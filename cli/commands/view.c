/* diorama view: files in a window. */
#include "commands/command.h"
#include "support/console.h"
#include "viewer/window.h"

static bool run(const options *given) {
    const char *reason = why_no_window();
    if (!reason) return window_show_files(given);
    return fail("%s: %s; 'diorama render FILE -o OUT.png' draws a picture without one",
                given->operands[0], reason);
}

const command view_command = {
    .name = "view",
    .synopsis = "FILE...",
    .summary = "Open model files in a window",
    .details = "Drag to orbit, scroll to zoom, click to select; F1 lists every control. Files are\n"
               "read again when they change. F12 saves a screenshot, to -o if that is given.",
    .option_groups = OPTIONS_PICTURE | OPTIONS_FILES | OPTIONS_STAGE | OPTIONS_GROUND |
                     OPTIONS_TIME | OPTIONS_FILE_CAMERA | OPTIONS_CAMERA | OPTIONS_LOOK |
                     OPTIONS_ENGINE | OPTIONS_CAPTURE | OPTIONS_WINDOW,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run,
};
