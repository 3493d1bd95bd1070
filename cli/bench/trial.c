#include "bench/trial.h"

#include "drawing/outputs.h"
#include "support/console.h"

#include <stdlib.h>

bool trial_build_scene(const trial *plan, const options *given, workload_scene *world) {
    world->scene = dio_scene_create(NULL);
    if (!world->scene) return fail_for_memory();
    outputs written;
    dio_load_desc how = {.user = &written,
                         .root = given->root,
                         .strict = given->strict,
                         .on_file = outputs_check_input};
    workload_models models = {given->monkey,  given->walker,      given->level,
                              given->product, given->environment, how};
    bool listed = outputs_list(&written, given);
    bool built = listed && workload_build(world, plan->workload, plan->count, models);
    outputs_free(&written);
    return listed && !written.clashed && (built || fail("%s", dio_scene_error(world->scene)));
}

bool trial_build(const renderer *r, const trial *plan, const options *given,
                 workload_scene *world) {
    return trial_build_scene(plan, given, world) && renderer_apply(r, world->scene, 0);
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median_of(double *ms, size_t count) {
    qsort(ms, count, sizeof *ms, compare_times);
    return (ms[(count - 1) / 2] + ms[count / 2]) / 2;
}

void measurement_set_times(measurement *out, double *ms, size_t count) {
    out->median_ms = median_of(ms, count);
    out->p95_ms = ms[(95 * count + 99) / 100 - 1];
    out->max_ms = ms[count - 1];
}
