#include "assets/gltf/jobs.h"

#include "assets/progress.h"
#include "base/parallel.h"

#include <diorama/scene.h>

/* Jobs run in batches, which bounds the memory held twice: by us and by the scene. */
enum { MAX_BATCH_JOBS = 4096, MAX_BATCH_BYTES = 1 << 30 };

/* Less work than this is not worth starting a thread for. */
enum { BYTES_PER_RANGE = 1 << 16 };

typedef struct batch {
    gltf *file;
    gltf_job *jobs;
    size_t count, bytes;
    dio_error *errors;  /* one for each job */
    atomic_size_t done; /* over all batches */
    size_t total;
} batch;

void gltf_queue(gltf_job job) {
    gltf *file = job.source.file;
    gltf_jobs *list = job.type->early ? &file->early_jobs : &file->jobs;
    if (!ARRAY_PUSH(list, job)) gltf_fail_for_memory(file);
}

bool gltf_fail_from_scene(element source, const dio_scene *scene) {
    return gltf_fail(source, dio_scene_status(scene), "%s", dio_scene_error(scene));
}

static void report_progress(batch *work) {
    progress_report(work->file->progress, STAGE_DECODING, work->done, work->total);
}

static void prepare_range(void *context, size_t begin, size_t end) {
    batch *work = context;
    report_progress(work);
    for (size_t i = begin; i < end; i++) {
        const gltf_job *job = &work->jobs[i];
        if (work_is_cancelled())
            error_no_memory(&work->errors[i]);
        else if (job->type->prepare)
            job->type->prepare(job->part, &work->errors[i]);
    }
    work->done += end - begin;
}

static void fill_batch(batch *work, const gltf_jobs *list, size_t first) {
    size_t most = MIN(list->count - first, MAX_BATCH_JOBS);
    work->jobs = list->items + first;
    work->count = work->bytes = 0;
    while (work->count < most && work->bytes < MAX_BATCH_BYTES)
        work->bytes += work->jobs[work->count++].bytes;
}

static void run_batch(batch *work, dio_scene *scene) {
    size_t grain = 1 + work->count * BYTES_PER_RANGE / (work->bytes + 1);
    parallel_for(work->count, grain, prepare_range, work);
    for (size_t i = 0; i < work->count; i++)
        if (work->errors[i].code != DIO_OK) gltf_fail_with(work->jobs[i].source, &work->errors[i]);

    for (const gltf_job *job = work->jobs; job < work->jobs + work->count; job++) {
        if (gltf_ok(work->file) && job->type->create && !job->type->create(job->part, scene))
            gltf_fail_from_scene(job->source, scene);
        if (job->type->release) job->type->release(job->part);
    }
}

static void run_list(batch *work, const gltf_jobs *list, dio_scene *scene) {
    for (size_t first = 0; first < list->count && gltf_ok(work->file); first += work->count) {
        fill_batch(work, list, first);
        run_batch(work, scene);
    }
}

bool gltf_run_jobs(gltf *file, dio_scene *scene) {
    batch work = {.file = file, .total = file->early_jobs.count + file->jobs.count};
    work.errors = gltf_take(file, MIN(work.total, MAX_BATCH_JOBS), sizeof *work.errors);
    run_list(&work, &file->early_jobs, scene);
    run_list(&work, &file->jobs, scene);
    for (size_t i = 0; !gltf_ok(file) && i < file->jobs.count; i++) {
        const gltf_job *job = &file->jobs.items[i];
        if (job->type->abandon) job->type->abandon(job->part);
    }
    if (gltf_ok(file) && work.total > 0) report_progress(&work);
    return gltf_ok(file);
}
