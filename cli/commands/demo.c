/* diorama demo: a built-in scene, in a window or as a picture. */
#include "commands/command.h"
#include "drawing/outputs.h"
#include "support/console.h"
#include "viewer/editor_demo.h"
#include "viewer/window.h"

#include <diorama/scene.h>

#include <string.h>

static const demo *chosen_demo(const options *given) {
    if (given->operand_count == 0) return demos[0];
    const char *name = given->operands[0];
    return strcmp(name, editor_demo.name) == 0 ? &editor_demo : demo_find(name);
}

static bool is_editor(const demo *chosen) {
    return chosen->build == editor_demo.build;
}

/* Destroy the subject's scene whether or not this succeeds. */
static bool build(const demo *chosen, subject *out) {
    *out = (subject){dio_scene_create(NULL), .preset = &chosen->camera, .update = chosen->update};
    if (!out->scene) return fail_for_memory();
    progress("Building the scene", 0, 0);
    if (!demo_build(chosen, out->scene)) return fail("%s", dio_scene_error(out->scene));
    out->bounds = dio_scene_bounds(out->scene);
    return true;
}

static bool save_picture(const demo *chosen, const options *given) {
    renderer r;
    renderer_start_as_given(&r, given);
    subject shown;
    bool succeeded = build(chosen, &shown) &&
                     (!is_editor(chosen) || editor_demo_pose(&shown, given)) &&
                     still_save_all(&r, &shown, given);
    dio_scene_destroy(shown.scene);
    renderer_stop(&r);
    return succeeded;
}

static bool show_window(const demo *chosen, const options *given) {
    subject shown;
    bool built = build(chosen, &shown);
    dio_object selected =
        built && is_editor(chosen) ? editor_demo_selection(shown.scene) : (dio_object){0};
    bool succeeded = built && window_show(chosen->name, &shown, selected, given);
    dio_scene_destroy(shown.scene);
    return succeeded;
}

static bool present(const demo *chosen, const options *given) {
    if (given->output) return save_picture(chosen, given);

    bool numbered = given->turntable || given->frame_range.given;
    bool wants_files = given->ids || given->depth || given->normals || numbered || given->stats ||
                       given->engine_kind != ENGINE_VULKAN;
    const char *reason = wants_files ? "-o was not given" : why_no_window();
    if (!reason) return show_window(chosen, given);

    options to_file = *given;
    to_file.output = "demo.png";
    if (outputs_check(&to_file, false) != OUTPUTS_FINE || !save_picture(chosen, &to_file))
        return false;
    if (numbered)
        note("%s, so the demo was written to demo_%04u.png onwards", reason,
             given->frame_range.first);
    else
        note("%s, so the demo was written to %s", reason, to_file.output);
    return true;
}

/* It takes an engine to know the device, so only a demo that has a lighter form asks. */
static bool fit_to_device(demo *chosen, const options *given) {
    if (!chosen->build_lighter) return true;
    renderer r;
    renderer_start_as_given(&r, given);
    r.capture_path = NULL;
    bool started = renderer_wait(&r);
    if (started && renderer_is_software(&r)) *chosen = demo_lightened(chosen);
    renderer_stop(&r);
    return started;
}

static bool run(const options *given) {
    demo chosen = *chosen_demo(given);
    if (!fit_to_device(&chosen, given)) return false;
    options adjusted = *given;
    demo_style_view(&chosen, &adjusted.view);
    return present(&chosen, &adjusted);
}

static bool check(const options *given) {
    return chosen_demo(given) ||
           fail("there is no demo \"%s\"; see 'diorama demo --help'", given->operands[0]);
}

static void print_choice(const demo *listed) {
    printf("  %-10s %s\n", listed->name, listed->summary);
}

static void print_choices(void) {
    puts("\nDemos, the default first:");
    for (const demo *const *each = demos; *each; each++) print_choice(*each);
    print_choice(&editor_demo);
}

const command demo_command = {
    .name = "demo",
    .synopsis = "[NAME] [-o OUT.png]",
    .summary = "Show a built-in scene",
    .details = "It opens the window of 'diorama view', in which F1 lists the controls.\n"
               "With -o it writes a picture instead, and with no display it writes demo.png.",
    .option_groups = OPTIONS_PICTURE | OPTIONS_STILL | OPTIONS_TIME | OPTIONS_FRAMES |
                     OPTIONS_CAMERA | OPTIONS_LOOK | OPTIONS_ENGINE | OPTIONS_CAPTURE |
                     OPTIONS_WINDOW,
    .most_operands = 1,
    .print_choices = print_choices,
    .check = check,
    .run = run,
};
