/* diorama render: files in, pictures out. */
#include "commands/command.h"
#include "drawing/still.h"
#include "support/console.h"

static bool check(const options *given) {
    return given->output || fail("render needs a file to write: add -o OUT.png");
}

static bool draw(renderer *r, const files *loaded, const options *given) {
    subject shown;
    return subject_of_files(loaded, given, &shown) && still_save_all(r, &shown, given);
}

static bool run(const options *given) {
    return with_files_and_renderer(given, draw);
}

const command render_command = {
    .name = "render",
    .synopsis = "FILE... -o OUT.png",
    .summary = "Draw model files to a picture",
    .details = "It needs no display. Several files go in one scene. The default size is 1280x720.",
    .option_groups = OPTIONS_PICTURE | OPTIONS_STILL | OPTIONS_FILES | OPTIONS_STAGE |
                     OPTIONS_GROUND | OPTIONS_TIME | OPTIONS_FRAMES | OPTIONS_FILE_CAMERA |
                     OPTIONS_CAMERA | OPTIONS_LOOK | OPTIONS_ENGINE | OPTIONS_CAPTURE,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .check = check,
    .run = run,
};
