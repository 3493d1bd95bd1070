#include "assets/progress.h"

#include <math.h>

enum { STEPS_IN_STAGE = 1 << 16 };

static const struct {
    const char *name;
    float start; /* of the whole */
} stages[] = {{"reading", 0}, {"decoding", 0.1f}, {"preparing", 0.4f}, {"done", 1}, {NULL, 1}};

void progress_report(load_progress *progress, load_stage stage, size_t done, size_t total) {
    double share = total > 0 ? (double)done / (double)total : 0;
    unsigned steps = stage * STEPS_IN_STAGE + (unsigned)(share * (STEPS_IN_STAGE - 1));
    if (stage == STAGE_PREPARING) progress->total = total;
    unsigned known = progress->steps;
    while (known < steps && !atomic_compare_exchange_weak(&progress->steps, &known, steps))
        continue;
    const dio_load_desc *desc = progress->desc;
    if (total > 0 && desc->on_progress && pthread_equal(pthread_self(), progress->listener))
        desc->on_progress(stages[stage].name, done, total, desc->user);
}

dio_asset_progress progress_read(const load_progress *progress, size_t simplified) {
    unsigned steps = progress->steps, stage = steps / STEPS_IN_STAGE;
    float share = (float)(steps % STEPS_IN_STAGE) / STEPS_IN_STAGE, start = stages[stage].start;
    size_t total = progress->total;
    if (stage == STAGE_PREPARING && total > 0)
        share = fmaxf(share, fminf((float)simplified / (float)total, 0.95f));
    return (dio_asset_progress){
        stage == STAGE_DONE, start + share * (stages[stage + 1].start - start), stages[stage].name};
}
