/* diorama bench: which workloads to measure, and the report. */
#include "command.h"
#include "console.h"
#include "demos.h"
#include "json.h"
#include "measure.h"
#include "still.h"

#include <inttypes.h>
#include <string.h>

enum { WARM_UP_FRAMES = 20, SOFTWARE_WARM_UP_FRAMES = 3, SOFTWARE_FRAMES = 12 };
enum { PICKS = 100, LOADS = 5 };

typedef struct session {
    const options *given;
    bool software; /* the device is the CPU, so the defaults are scaled down */
    char device[256];
    uint32_t reported, failed_checks;
} session;

static bool passes(const measurement *result) {
    return picture_passes(result->difference) && result->wrong_picks == 0;
}

static void print_json(const options *given, const char *device, const trial *plan,
                       const measurement *result) {
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "workload", plan->workload->name);
    json_count(&out, "count", plan->count);
    json_text(&out, "device", device);
    json_count(&out, "width", plan->view.width);
    json_count(&out, "height", plan->view.height);
    json_count(&out, "views", plan->views);
    json_count(&out, "samples", plan->view.samples);
    json_count(&out, "warm_up_frames", plan->warm_up_frames);
    json_count(&out, "frames", plan->frames);
    json_flag(&out, "stand_in",
              (plan->workload->uses_monkey && !given->monkey) ||
                  (plan->workload->uses_walker && !given->walker));
    json_number(&out, "median_ms", result->median_ms);
    json_number(&out, "p95_ms", result->p95_ms);
    json_number(&out, "max_ms", result->max_ms);
    json_number(&out, "cpu_ms", result->cpu_ms);
    json_number(&out, "setup_ms", result->setup_ms);
    if (!plan->workload->write_file) {
        json_number(&out, "update_ms", result->update_ms);
        json_number(&out, "commit_ms", result->commit_ms);
        json_count(&out, "reduced_frames", result->reduced_frames);
        json_count(&out, "host_bytes", result->host_bytes);
    }
    json_stats(&out, &result->stats);
    if (!given->no_check) {
        json_open(&out, "check", '{');
        json_flag(&out, "passed", passes(result));
        if (plan->workload->times_picks) json_count(&out, "wrong_picks", result->wrong_picks);
        json_number(&out, "mean_error", result->difference.mean_error);
        json_number(&out, "coverage_error", result->difference.coverage_error);
        json_number(&out, "covered", result->difference.covered);
        json_close(&out, '}');
    }
    json_close(&out, '}');
}

static void print_heading(const char *device, const trial *plan) {
    printf("%s, %ux%u, %u frames\n\n", device, plan->view.width, plan->view.height, plan->frames);
    puts("workload          count  median ms   p95 ms   max ms   cpu ms   gpu MB  host MB   error  "
         "  area  check");
}

static void print_passes(const dio_stats *stats) {
    printf("    %u objects in view, %u drawn, with %u meshlets and %" PRIu64 " triangles\n",
           stats->objects_in_view, stats->objects_drawn, stats->meshlets_drawn,
           stats->triangles_drawn);
    printf("    %u billboards and %u debug shapes drawn\n", stats->billboards_drawn,
           stats->debug_shapes_drawn);
    for (uint32_t i = 0; i < stats->pass_count; i++)
        printf("    %-24s %8.3f ms\n", stats->passes[i].name, stats->passes[i].ms);
}

static void print_row(const options *given, const trial *plan, const measurement *result) {
    printf("%-14s %8u %10.3f %8.3f %8.3f %8.3f %8.1f", plan->workload->name, plan->count,
           result->median_ms, result->p95_ms, result->max_ms, result->cpu_ms,
           (double)result->stats.gpu_bytes / 1e6);
    if (plan->workload->write_file)
        printf(" %8s", "-");
    else
        printf(" %8.1f", (double)result->host_bytes / 1e6);
    if (given->no_check)
        puts("       -       -  skipped");
    else
        printf(" %6.2f%% %6.2f%%  %s\n", 100 * result->difference.mean_error,
               100 * result->difference.coverage_error, passes(result) ? "passed" : "FAILED");
    if (result->reduced_frames > 0)
        printf("    %u timed frames had reduced detail\n", result->reduced_frames);
    if (result->wrong_picks > 0)
        printf("    %u picks disagreed with the id picture\n", result->wrong_picks);
    if (given->passes) print_passes(&result->stats);
    fflush(stdout);
}

static void report(session *s, const trial *plan, const measurement *result) {
    progress_clear();
    if (!s->given->json && s->reported == 0) print_heading(s->device, plan);
    if (s->given->json)
        print_json(s->given, s->device, plan, result);
    else
        print_row(s->given, plan, result);
    s->reported++;
    s->failed_checks += !s->given->no_check && !passes(result);
}

static trial plan_trial(const session *s, const workload *chosen, uint32_t count) {
    trial plan = {.workload = chosen,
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
    if (plan.view.samples == 0) plan.view.samples = 1;
    if (s->given->frames) plan.frames = s->given->frames;
    if (chosen->demo) {
        plan.view.temporal = true;
        demo_style_view(chosen->demo, &plan.view);
    } else {
        plan.view.background = DIO_BACKGROUND_COLOR;
        plan.view.no_shadows = plan.view.no_ambient_occlusion = true;
    }
    plan.view.background_color = dio_srgb(TRIAL_BACKGROUND);
    return plan;
}

/* Each trial has a new engine, so that the memory it reports is its own. */
static bool measure_on_new_engine(const trial *plan, const options *given, measurement *out) {
    renderer r;
    renderer_start(&r, &given->engine);
    bool succeeded = renderer_wait(&r) && measure(&r, plan, given, out);
    renderer_stop(&r);
    return succeeded;
}

static bool run_trial(session *s, const workload *chosen, uint32_t count) {
    trial plan = plan_trial(s, chosen, count);
    measurement result;
    if (!(chosen->write_file ? measure_load : measure_on_new_engine)(&plan, s->given, &result))
        return false;
    report(s, &plan, &result);
    return true;
}

static bool run_workload(session *s, const workload *chosen) {
    if (s->given->count) return run_trial(s, chosen, s->given->count);
    if (s->software) return run_trial(s, chosen, chosen->software_count);
    for (const uint32_t *count = chosen->counts; *count; count++)
        if (!run_trial(s, chosen, *count)) return false;
    return true;
}

/* A name also stands for those that continue it after a hyphen. */
static bool is_wanted(const options *given, const workload *candidate) {
    if (given->operand_count == 0) return !candidate->extra;
    if (strcmp(given->operands[0], "extra") == 0) return candidate->extra;
    size_t length = strlen(given->operands[0]);
    return strncmp(candidate->name, given->operands[0], length) == 0 &&
           (candidate->name[length] == '\0' || candidate->name[length] == '-');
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
    bool uses_monkey = false, uses_walker = false;
    for (const workload *const *each = workloads; *each; each++) {
        if (!is_wanted(s->given, *each)) continue;
        uses_monkey |= (*each)->uses_monkey;
        uses_walker |= (*each)->uses_walker;
    }
    if (uses_monkey && !s->given->monkey)
        note("the monkey was a built-in stand-in; for the standard one give --monkey Suzanne.gltf");
    if (uses_walker && !s->given->walker)
        note(
            "the walker was a built-in stand-in; for the standard one give --walker CesiumMan.glb");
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
                    "and the limits are "
                    "%g%% mean error and %g%% of covered area",
                    s.failed_checks, s.reported, 100 * MOST_MEAN_ERROR, 100 * MOST_COVERAGE_ERROR);
    note_departures(&s);
    return true;
}

static bool check(const options *given) {
    int wanted = 0;
    for (const workload *const *each = workloads; *each; each++) wanted += is_wanted(given, *each);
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
        "The name 'load' runs the three that time 'diorama render', at its own default size.",
    .option_groups = OPTIONS_PICTURE | OPTIONS_BENCH | OPTIONS_JSON | OPTIONS_ENGINE,
    .most_operands = 1,
    .print_choices = print_choices,
    .check = check,
    .run = run,
};
