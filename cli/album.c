#include "album.h"

#include "console.h"

#include <stdlib.h>

/* Bounds the pictures that wait in memory. */
static const size_t most_waiting_pixels = (size_t)1 << 27;

file_name album_name(const options *given, const char *path, uint32_t number) {
    file_name name;
    const char *extension = path_extension(path);
    if (given->turntable || given->frame_range.given)
        snprintf(name.text, sizeof name.text, "%.*s_%04u%s", (int)(extension - path), path, number,
                 extension);
    else
        snprintf(name.text, sizeof name.text, "%s", path);
    return name;
}

static void *encode(void *argument) {
    album_job *job = argument;
    dio_image_save_png(&job->image, job->name.text, &job->error);
    return NULL;
}

static bool finish_job(album_job *job, bool succeeded) {
    if (job->on_thread) pthread_join(job->thread, NULL);
    succeeded = succeeded && (job->error.code == DIO_OK || fail("%s", job->error.message));
    free(job->image.pixels);
    *job = (album_job){0};
    return succeeded;
}

static bool start_job(album *self, dio_view view, uint32_t number) {
    const renderer *r = self->renderer;
    dio_view_desc desc;
    if (!renderer_check(r, dio_view_get(r->engine, view, &desc))) return false;
    size_t pixels = (size_t)desc.width * desc.height, fitting = 1 + most_waiting_pixels / pixels;
    album_job *job =
        &self->jobs[self->added++ % (fitting < ALBUM_THREADS ? fitting : ALBUM_THREADS)];
    if (!finish_job(job, true)) return false;

    job->name = album_name(self->given, self->given->output, number);
    job->image = (dio_image){desc.width, desc.height, malloc(4 * pixels)};
    if (!job->image.pixels) return fail_for_memory();
    if (!renderer_check(r, dio_view_read_color(r->engine, view, job->image.pixels))) return false;
    job->on_thread = pthread_create(&job->thread, NULL, encode, job) == 0;
    if (!job->on_thread) encode(job);
    return true;
}

static bool save_now(const album *self, bool (*save)(dio_engine *, dio_view, const char *),
                     dio_view view, const char *path, uint32_t number) {
    if (!path) return true;
    file_name name = album_name(self->given, path, number);
    return renderer_check(self->renderer, save(self->renderer->engine, view, name.text));
}

/* The picture comes last, so that where it exists its companions do too. */
bool album_add(album *self, dio_view view, uint32_t number) {
    return save_now(self, dio_view_save_ids, view, self->given->ids, number) &&
           save_now(self, dio_view_save_depth, view, self->given->depth, number) &&
           start_job(self, view, number);
}

bool album_close(album *self, bool succeeded) {
    for (size_t i = 0; i < ALBUM_THREADS; i++) succeeded = finish_job(&self->jobs[i], succeeded);
    return succeeded;
}
