/* diorama bench: which workloads to measure, at which counts and in which looks. */
#include "bench/measure.h"
#include "bench/measure_batch.h"
#include "bench/measure_load.h"
#include "bench/report.h"
#include "commands/command.h"
#include "demos/demos.h"
#include "drawing/still.h"
#include "support/console.h"

#include <string.h>

enum { WARM_UP_FRAMES = 20, SOFTWARE_WARM_UP_FRAMES = 3, SOFTWARE_FRAMES = 12 };
enum { PICKS = 100, LOADS = 5 };

typedef struct session {
    const options *given;
    bool software; /* the device is the CPU, so the defaults are scaled down */
    char device[256];
    uint32_t reported, failed_checks;
} session;

static void report(session *s, const trial *plan, const measurement *result) {
    progress_clear();
    if (!s->given->json && s->reported == 0) report_heading(s->device, s->given, plan->frames);
    if (s->given->json)
        report_json(s->given, s->device, plan, result);
    else
        report_row(s->given, plan, result);
    s->reported++;
    s->failed_checks += !s->given->no_check && !trial_passes(plan, result);
}

static void set_look(trial *plan) {
    dio_view_desc *view = &plan->view;
    view->background_color = dio_srgb(TRIAL_BACKGROUND);
    if (plan->look == LOOK_BARE) {
        view->background = DIO_BACKGROUND_COLOR;
        view->no_shadows = view->no_ambient_occlusion = view->no_indirect_light = true;
    } else if (plan->workload->batch_size) {
        view->background = DIO_BACKGROUND_COLOR;
        view->no_indirect_light = true;
    } else {
        view->temporal = true;
        if (plan->workload->demo) demo_style_view(plan->workload->demo, view);
        view->background_color = dio_srgb(TRIAL_BACKGROUND);
    }
    if (view->samples == 0) view->samples = view->temporal ? 16 : 1;
}

static trial plan_trial(const session *s, const workload *chosen, uint32_t count, bench_look look) {
    trial plan = {.look = look,
                  .workload = chosen,
                  .count = count,
                  .warm_up_frames = s->software ? SOFTWARE_WARM_UP_FRAMES : WARM_UP_FRAMES,
                  .frames = s->software ? SOFTWARE_FRAMES : WORKLOAD_FRAMES,
                  .views = s->given->views ? s->given->views : 1,
                  .view = options_view(s->given, 1920, 1080)};
    if (chosen->times_picks) plan.frames = PICKS;
    if (chosen->write_file) {
        plan.frames = LOADS;
        plan.views = plan.warm_up_frames = 1;
        plan.view = still_view(s->given);
    }
    if (chosen->batch_size) {
        plan.views = 1;
        plan.view = options_view(s->given, chosen->batch_size, chosen->batch_size);
    }
    if (s->given->frames) plan.frames = s->given->frames;
    set_look(&plan);
    return plan;
}

/* Each trial has a new engine, so that the memory it reports is its own. */
static bool measure_on_new_engine(const trial *plan, const options *given, measurement *out) {
    renderer r;
    renderer_start(&r, &given->engine);
    bool succeeded = renderer_wait(&r) &&
                     (plan->workload->batch_size ? measure_batch : measure)(&r, plan, given, out);
    renderer_stop(&r);
    return succeeded;
}

static bool run_trial(session *s, const workload *chosen, uint32_t count, bench_look look) {
    trial plan = plan_trial(s, chosen, count, look);
    measurement result;
    if (!(chosen->write_file ? measure_load : measure_on_new_engine)(&plan, s->given, &result))
        return false;
    report(s, &plan, &result);
    return true;
}

static bool run_look(session *s, const workload *chosen, bench_look look) {
    if (s->given->count) return run_trial(s, chosen, s->given->count, look);
    if (s->software) return run_trial(s, chosen, chosen->software_count, look);
    for (const uint32_t *count = chosen->counts; *count; count++)
        if (!run_trial(s, chosen, *count, look)) return false;
    return true;
}

static bool is_listed_with(const workload *candidate, bench_look look) {
    return look == LOOK_ALL ||
           candidate->looks != (look == LOOK_BARE ? LISTED_DEFAULT : LISTED_BARE);
}

/* There is one picture to save, so with -o it takes only the first look. */
static bool run_workload(session *s, const workload *chosen) {
    if (s->given->look != LOOK_ALL) return run_look(s, chosen, s->given->look);
    bool bare = is_listed_with(chosen, LOOK_BARE),
         lit = is_listed_with(chosen, LOOK_DEFAULT) && !(bare && s->given->output);
    return (!bare || run_look(s, chosen, LOOK_BARE)) && (!lit || run_look(s, chosen, LOOK_DEFAULT));
}

/* A name that is no workload's stands for those that continue it after a hyphen. */
static bool is_wanted(const options *given, const workload *candidate) {
    if (given->operand_count == 0)
        return !candidate->extra && is_listed_with(candidate, given->look);
    const char *name = given->operands[0];
    if (strcmp(name, "extra") == 0) return candidate->extra;
    if (workload_find(name)) return candidate == workload_find(name);
    return strncmp(candidate->name, name, strlen(name)) == 0 &&
           candidate->name[strlen(name)] == '-';
}

static bool look_at_device(session *s) {
    renderer r;
    renderer_start(&r, &s->given->engine);
    bool usable = renderer_wait(&r);
    s->software = usable && renderer_is_software(&r);
    if (usable) snprintf(s->device, sizeof s->device, "%s", dio_engine_device(r.engine));
    renderer_stop(&r);
    return usable;
}

static void note_departures(const session *s) {
    bool uses_monkey = false, uses_walker = false, uses_level = false, uses_product = false;
    for (const workload *const *each = workloads; *each; each++) {
        if (!is_wanted(s->given, *each)) continue;
        uses_monkey |= (*each)->uses_monkey;
        uses_walker |= (*each)->uses_walker;
        uses_level |= (*each)->uses_level;
        uses_product |= (*each)->uses_product;
    }
    if (uses_monkey && !s->given->monkey)
        note("the monkey was a built-in stand-in; for the standard one give --monkey Suzanne.gltf");
    if (uses_walker && !s->given->walker)
        note(
            "the walker was a built-in stand-in; for the standard one give --walker CesiumMan.glb");
    if (uses_level && !s->given->level)
        note("the level was a built-in hall; for the standard one give --level Sponza.glb");
    if (uses_product && !s->given->product)
        note("the product was a built-in pebble; for the standard one give --product "
             "GlamVelvetSofa.glb");
    if (s->software)
        note("the device is the CPU, so the warm-up and the default counts and frames were "
             "scaled down");
}

static bool run(const options *given) {
    session s = {.given = given};
    if (!look_at_device(&s)) return false;
    for (const workload *const *each = workloads; *each; each++)
        if (is_wanted(given, *each) && !run_workload(&s, *each)) return false;
    if (s.failed_checks > 0)
        return fail("%u of %u picture checks failed: something must be drawn, picks must be right, "
                    "and the limits are %g%% mean error (%g%% with TAA), %g%% of covered area and "
                    "%g%% of a batch's ids",
                    s.failed_checks, s.reported, 100 * MOST_MEAN_ERROR, 100 * MOST_TEMPORAL_ERROR,
                    100 * MOST_COVERAGE_ERROR, 100 * MOST_ID_ERROR);
    note_departures(&s);
    return true;
}

static bool check(const options *given) {
    int wanted = 0;
    for (const workload *const *each = workloads; *each; each++) {
        if (!is_wanted(given, *each)) continue;
        if (given->count > DIO_MAX_OBJECTS && !(*each)->counts_points)
            return fail("--count is at most %u for %s", DIO_MAX_OBJECTS, (*each)->name);
        wanted++;
    }
    if (wanted == 0)
        return fail("there is no workload \"%s\"; see 'diorama bench --help'", given->operands[0]);
    if (given->output && wanted > 1) return fail("-o saves one picture, so name one workload");
    return true;
}

static void print_choices(void) {
    puts("\nWorkloads:");
    for (const workload *const *each = workloads; *each; each++)
        printf("  %-14s %s%s\n", (*each)->name, (*each)->extra ? "extra: " : "", (*each)->summary);
}

const command bench_command = {
    .name = "bench",
    .synopsis = "[WORKLOAD]",
    .summary = "Time the standard workloads, and check their pictures",
    .details =
        "With no workload it runs the standard ones; the name 'extra' runs the rest.\n"
        "The default size is 1920x1080. A frame's time is the program's calls, the commit\n"
        "and the draw, with the GPU finished.\n"
        "The name 'cameras' runs the three batches, each at its own default size.\n"
        "The name 'load' runs the three that time 'diorama render', at its own default size.",
    .option_groups = OPTIONS_PICTURE | OPTIONS_BENCH | OPTIONS_JSON | OPTIONS_ENGINE,
    .most_operands = 1,
    .print_choices = print_choices,
    .check = check,
    .run = run,
};
