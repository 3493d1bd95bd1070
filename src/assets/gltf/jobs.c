#include "assets/gltf/jobs.h"

#include "base/system.h"

#include <diorama/scene.h>

#include <stdatomic.h>
#include <threads.h>

/* Jobs run in batches, which bounds the memory held twice: by us and by the scene. */
enum { MAX_BATCH_JOBS = 4096, MAX_BATCH_BYTES = 1 << 30 };

/* Less work than this is not worth starting a thread for. */
enum { BYTES_PER_RANGE = 1 << 16 };

typedef struct batch {
    gltf *file;
    gltf_job *jobs;
    size_t count, bytes;
    dio_error *errors; /* one for each job */
    thrd_t caller;
    atomic_size_t done; /* over all batches */
} batch;

void gltf_queue(gltf_job job) {
    if (!ARRAY_PUSH(&job.source.file->jobs, job)) gltf_fail_for_memory(job.source.file);
}

bool gltf_fail_from_scene(element source, const dio_scene *scene) {
    return gltf_fail(source, dio_scene_status(scene), "%s", dio_scene_error(scene));
}

static void report_progress(batch *work) {
    const gltf *file = work->file;
    if (file->desc.on_progress && thrd_equal(thrd_current(), work->caller))
        file->desc.on_progress("decoding", work->done, file->jobs.count, file->desc.user);
}

static void prepare_range(void *context, size_t begin, size_t end) {
    batch *work = context;
    report_progress(work);
    for (size_t i = begin; i < end; i++) {
        const gltf_job *job = &work->jobs[i];
        if (job->type->prepare) job->type->prepare(job->part, &work->errors[i]);
    }
    work->done += end - begin;
}

static void fill_batch(batch *work, size_t first) {
    size_t most = MIN(work->file->jobs.count - first, MAX_BATCH_JOBS);
    work->jobs = work->file->jobs.items + first;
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

bool gltf_run_jobs(gltf *file, dio_scene *scene) {
    batch work = {.file = file, .caller = thrd_current()};
    work.errors = gltf_take(file, MIN(file->jobs.count, MAX_BATCH_JOBS), sizeof *work.errors);
    for (size_t first = 0; first < file->jobs.count && gltf_ok(file); first += work.count) {
        fill_batch(&work, first);
        run_batch(&work, scene);
    }
    if (gltf_ok(file) && file->jobs.count > 0) report_progress(&work);
    return gltf_ok(file);
}

void gltf_undo_jobs(gltf *file, dio_scene *scene) {
    for (size_t i = file->jobs.count; i-- > 0;) {
        const gltf_job *job = &file->jobs.items[i];
        if (job->type->undo) job->type->undo(job->part, scene);
    }
}
