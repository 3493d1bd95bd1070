#include "bench/report.h"

#include "support/json.h"

#include <inttypes.h>
#include <stdio.h>

bool trial_passes(const trial *plan, const measurement *result) {
    return picture_passes(result->difference, plan->view.temporal) && result->wrong_picks == 0 &&
           result->id_error <= MOST_ID_ERROR;
}

static const char *look_name(const trial *plan) {
    return plan->look == LOOK_BARE ? "bare" : "default";
}

void report_json(const options *given, const char *device, const trial *plan,
                 const measurement *result) {
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "workload", plan->workload->name);
    json_count(&out, "count", plan->count);
    json_text(&out, "look", look_name(plan));
    json_text(&out, "device", device);
    json_count(&out, "width", plan->view.width);
    json_count(&out, "height", plan->view.height);
    json_count(&out, "views", plan->views);
    json_count(&out, "samples", plan->view.samples);
    json_count(&out, "warm_up_frames", plan->warm_up_frames);
    json_count(&out, "frames", plan->frames);
    json_flag(&out, "stand_in",
              (plan->workload->uses_monkey && !given->monkey) ||
                  (plan->workload->uses_walker && !given->walker) ||
                  (plan->workload->uses_level && !given->level) ||
                  (plan->workload->uses_product && !given->product));
    json_number(&out, "median_ms", result->median_ms);
    json_number(&out, "p95_ms", result->p95_ms);
    json_number(&out, "max_ms", result->max_ms);
    json_number(&out, "cpu_ms", result->cpu_ms);
    json_number(&out, "setup_ms", result->setup_ms);
    if (plan->workload->batch_size) {
        json_number(&out, "pictures_per_second", 1000.0 * plan->count / result->median_ms);
        json_number(&out, "host_copy_ms", result->host_copy_ms);
        json_number(&out, "shadows_ms", result->shadows_ms);
        json_count(&out, "host_bytes", result->host_bytes);
    } else if (!plan->workload->write_file) {
        json_number(&out, "update_ms", result->update_ms);
        json_number(&out, "commit_ms", result->commit_ms);
        json_count(&out, "reduced_frames", result->reduced_frames);
        json_count(&out, "host_bytes", result->host_bytes);
    }
    json_stats(&out, &result->stats);
    if (!given->no_check) {
        json_open(&out, "check", '{');
        json_flag(&out, "passed", trial_passes(plan, result));
        if (plan->workload->times_picks) json_count(&out, "wrong_picks", result->wrong_picks);
        if (plan->workload->batch_size) json_number(&out, "id_error", result->id_error);
        json_number(&out, "mean_error", result->difference.mean_error);
        json_number(&out, "coverage_error", result->difference.coverage_error);
        json_number(&out, "covered", result->difference.covered);
        json_close(&out, '}');
    }
    json_close(&out, '}');
}

void report_heading(const char *device, const options *given, uint32_t frames) {
    dio_view_desc view = options_view(given, 1920, 1080);
    printf("%s, %ux%u, %u frames\n\n", device, view.width, view.height, frames);
    puts("workload       look       count  median ms   p95 ms   max ms   cpu ms   gpu MB  host MB  "
         " error  "
         "  area  check");
}

static void print_counts(const dio_stats *stats) {
    printf("    %u objects in view, %u drawn, with %u meshlets and %" PRIu64 " triangles\n",
           stats->objects_in_view, stats->objects_drawn, stats->meshlets_drawn,
           stats->triangles_drawn);
    printf("    %u billboards and %u debug shapes drawn\n", stats->billboards_drawn,
           stats->debug_shapes_drawn);
}

void report_row(const options *given, const trial *plan, const measurement *result) {
    printf("%-14s %-7s %8u %10.3f %8.3f %8.3f %8.3f %8.1f", plan->workload->name, look_name(plan),
           plan->count, result->median_ms, result->p95_ms, result->max_ms, result->cpu_ms,
           (double)result->stats.gpu_bytes / 1e6);
    if (plan->workload->write_file)
        printf(" %8s", "-");
    else
        printf(" %8.1f", (double)result->host_bytes / 1e6);
    if (given->no_check)
        puts("       -       -  skipped");
    else
        printf(" %6.2f%% %6.2f%%  %s\n", 100 * result->difference.mean_error,
               100 * result->difference.coverage_error,
               trial_passes(plan, result) ? "passed" : "FAILED");
    if (plan->workload->batch_size)
        printf(
            "    %.0f pictures of %ux%u a second; %.3f ms read to the host, %.3f ms with shadows\n",
            1000.0 * plan->count / result->median_ms, plan->view.width, plan->view.height,
            result->host_copy_ms, result->shadows_ms);
    if (result->id_error > 0)
        printf("    %.3f%% of the ids differ from the ray tracer's\n", 100 * result->id_error);
    if (result->reduced_frames > 0)
        printf("    %u timed frames had reduced detail\n", result->reduced_frames);
    if (result->wrong_picks > 0)
        printf("    %u picks disagreed with the id picture\n", result->wrong_picks);
    if (given->passes && !plan->workload->batch_size) print_counts(&result->stats);
    for (uint32_t i = 0; given->passes && i < result->stats.pass_count; i++)
        printf("    %-24s %8.3f ms\n", result->stats.passes[i].name, result->stats.passes[i].ms);
    fflush(stdout);
}
