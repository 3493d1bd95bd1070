#include "album.h"

#include "console.h"
#include "interrupts.h"

#include <stdlib.h>

/* Bounds the pictures that wait in memory. */
static const size_t most_waiting_pixels = (size_t)1 << 27;

/* The picture comes last, so that where it exists its companions do too. */
static void *encode(void *argument) {
    album_job *job = argument;
    dio_image *ids = &job->ids.image;
    dio_image_color_ids(ids);
    interrupts_hold();
    if (!ids->pixels || dio_image_save_png(ids, job->ids.name.text, &job->error))
        dio_image_save_png(&job->picture.image, job->picture.name.text, &job->error);
    interrupts_release();
    return NULL;
}

static bool finish_job(album_job *job, bool succeeded) {
    if (job->on_thread) pthread_join(job->thread, NULL);
    succeeded = succeeded && (job->error.code == DIO_OK || fail("%s", job->error.message));
    free(job->ids.image.pixels);
    free(job->picture.image.pixels);
    *job = (album_job){0};
    return succeeded;
}

static bool start_page(album_page *page, const dio_view_desc *desc, file_name name) {
    *page = (album_page){
        {desc->width, desc->height, malloc((size_t)4 * desc->width * desc->height)}, name};
    return page->image.pixels || fail_for_memory();
}

static bool read_pages(const album *self, album_job *job, dio_view view, const dio_view_desc *desc,
                       uint32_t number) {
    const renderer *r = self->renderer;
    const options *given = self->given;
    if (!start_page(&job->picture, desc, output_name(given, given->output, number)) ||
        !renderer_check(r, dio_view_read_color(r->engine, view, job->picture.image.pixels)))
        return false;
    return !given->ids ||
           (start_page(&job->ids, desc, output_name(given, given->ids, number)) &&
            renderer_check(r, dio_view_read_ids(r->engine, view, (void *)job->ids.image.pixels)));
}

static bool start_job(album *self, dio_view view, uint32_t number) {
    const renderer *r = self->renderer;
    dio_view_desc desc;
    if (!renderer_check(r, dio_view_get(r->engine, view, &desc))) return false;
    size_t pixels = (size_t)desc.width * desc.height, fitting = 1 + most_waiting_pixels / pixels;
    album_job *job =
        &self->jobs[self->added++ % (fitting < ALBUM_THREADS ? fitting : ALBUM_THREADS)];
    if (!finish_job(job, true) || !read_pages(self, job, view, &desc, number)) return false;
    job->on_thread = pthread_create(&job->thread, NULL, encode, job) == 0;
    if (!job->on_thread) encode(job);
    return true;
}

/* Depth is not compressed, so it gains nothing from a thread. */
bool album_add(album *self, dio_view view, uint32_t number) {
    const renderer *r = self->renderer;
    if (self->given->depth) {
        file_name name = output_name(self->given, self->given->depth, number);
        interrupts_hold();
        bool saved = dio_view_save_depth(r->engine, view, name.text);
        interrupts_release();
        if (!renderer_check(r, saved)) return false;
    }
    return start_job(self, view, number);
}

bool album_close(album *self, bool succeeded) {
    for (size_t i = 0; i < ALBUM_THREADS; i++) succeeded = finish_job(&self->jobs[i], succeeded);
    return succeeded;
}
