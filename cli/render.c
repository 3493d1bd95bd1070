/* diorama render: files in, pictures out. */
#include "command.h"
#include "console.h"
#include "files.h"
#include "still.h"

static bool check(const options *given) {
    return given->output || fail("render needs a file to write: add -o OUT.png");
}

static bool draw(renderer *r, const files *loaded, const options *given) {
    dio_camera camera;
    if (given->camera && !files_find_camera(loaded, given->camera, &camera)) return false;
    return still_save(r, loaded->scene, given->camera ? &camera : NULL, given);
}

static bool run(const options *given) {
    if (!still_check_outputs(given)) return false;
    renderer r;
    renderer_start(&r, &given->engine);
    files loaded;
    bool succeeded = files_load(&loaded, given) && draw(&r, &loaded, given);
    files_close(&loaded, succeeded);
    renderer_stop(&r);
    return succeeded;
}

const command render_command = {
    .name = "render",
    .synopsis = "FILE... -o OUT.png",
    .summary = "Draw glTF files to a picture",
    .details = "It needs no display. Several files go in one scene. The default size is 1280x720.",
    .option_groups = OPTIONS_PICTURE | OPTIONS_STILL | OPTIONS_FILES | OPTIONS_FILE_CAMERA |
                     OPTIONS_CAMERA | OPTIONS_LOOK | OPTIONS_ENGINE,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .check = check,
    .run = run,
};
