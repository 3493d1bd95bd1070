/* diorama demo: a built-in scene, in a window or as a picture. */
#include "command.h"
#include "console.h"
#include "demos.h"
#include "still.h"
#include "window.h"

#include <diorama/scene.h>

static const demo *chosen_demo(const options *given) {
    return given->operand_count > 0 ? demo_find(given->operands[0]) : demos[0];
}

static bool build(const demo *chosen, dio_scene *scene) {
    if (!scene) return fail_for_memory();
    progress("Building the scene", 0, 0);
    return demo_build(chosen, scene) || fail("%s", dio_scene_error(scene));
}

static bool save_picture(const demo *chosen, const options *given) {
    if (!still_check_outputs(given)) return false;
    renderer r;
    renderer_start(&r, &given->engine);
    dio_scene *scene = dio_scene_create(NULL);
    bool succeeded = build(chosen, scene) && still_save(&r, scene, &chosen->camera, given);
    dio_scene_destroy(scene);
    renderer_stop(&r);
    return succeeded;
}

static bool show_window(const demo *chosen, const options *given) {
    dio_scene *scene = dio_scene_create(NULL);
    bool succeeded = build(chosen, scene) &&
                     window_show(chosen->name, scene, &chosen->camera, chosen->update, given);
    dio_scene_destroy(scene);
    return succeeded;
}

static bool present(const demo *chosen, const options *given) {
    if (given->output) return save_picture(chosen, given);

    bool wants_files = given->ids || given->depth || given->turntable || given->stats;
    const char *reason = wants_files ? "-o was not given" : why_no_window();
    if (!reason) return show_window(chosen, given);

    options to_file = *given;
    to_file.output = "demo.png";
    if (!save_picture(chosen, &to_file)) return false;
    note("%s, so the demo was written to %s", reason,
         given->turntable ? "demo_0000.png onwards" : to_file.output);
    return true;
}

static bool run(const options *given) {
    const demo *chosen = chosen_demo(given);
    options adjusted = *given;
    if (chosen->grid) {
        adjusted.view.grid = true;
        adjusted.view.grid_style = *chosen->grid;
    }
    return present(chosen, &adjusted);
}

static bool check(const options *given) {
    return chosen_demo(given) ||
           fail("there is no demo \"%s\"; see 'diorama demo --help'", given->operands[0]);
}

static void print_choices(void) {
    puts("\nDemos, the default first:");
    for (const demo *const *each = demos; *each; each++)
        printf("  %-10s %s\n", (*each)->name, (*each)->summary);
}

const command demo_command = {
    .name = "demo",
    .synopsis = "[NAME] [-o OUT.png]",
    .summary = "Show a built-in scene",
    .details = "It opens a window: drag to orbit, scroll to zoom, Space to pause, Esc to quit.\n"
               "With -o it writes a picture instead, and with no display it writes demo.png.",
    .option_groups =
        OPTIONS_PICTURE | OPTIONS_STILL | OPTIONS_CAMERA | OPTIONS_LOOK | OPTIONS_ENGINE,
    .most_operands = 1,
    .print_choices = print_choices,
    .check = check,
    .run = run,
};
