#include "drawing/image_sequence.h"

#include "support/console.h"
#include "support/interrupts.h"

#include <stdlib.h>

/* Bounds the pictures that wait in memory. */
static const size_t most_waiting_pixels = (size_t)1 << 27;

/* The picture comes last, so that where it exists its companions do too. */
static void *encode(void *argument) {
    encode_job *job = argument;
    dio_image *ids = &job->ids.image;
    dio_image_color_ids(ids);
    interrupts_hold();
    bool saved = !ids->pixels || dio_image_save_png(ids, job->ids.name.text, &job->error);
    if (saved && job->picture.image.pixels)
        dio_image_save_png(&job->picture.image, job->picture.name.text, &job->error);
    interrupts_release();
    return NULL;
}

static bool finish_job(encode_job *job, bool succeeded) {
    if (job->on_thread) pthread_join(job->thread, NULL);
    succeeded = succeeded && (job->error.code == DIO_OK || fail("%s", job->error.message));
    free(job->ids.image.pixels);
    free(job->picture.image.pixels);
    *job = (encode_job){0};
    return succeeded;
}

static bool start_image(named_image *named, const dio_view_desc *desc, file_name name) {
    *named = (named_image){
        {desc->width, desc->height, malloc((size_t)4 * desc->width * desc->height)}, name};
    return named->image.pixels || fail_for_memory();
}

static bool read_images(const image_sequence *self, encode_job *job, dio_view view,
                        const dio_view_desc *desc, uint32_t number) {
    const renderer *r = self->renderer;
    const options *given = self->given;
    if (!options_want_exr(given) &&
        !(start_image(&job->picture, desc, output_name(given, given->output, number)) &&
          renderer_check(r, dio_view_read_color(r->engine, view, job->picture.image.pixels))))
        return false;
    return !given->ids ||
           (start_image(&job->ids, desc, output_name(given, given->ids, number)) &&
            renderer_check(r, dio_view_read_ids(r->engine, view, (void *)job->ids.image.pixels)));
}

static bool start_job(image_sequence *self, dio_view view, uint32_t number) {
    const renderer *r = self->renderer;
    dio_view_desc desc;
    if (!renderer_check(r, dio_view_get(r->engine, view, &desc))) return false;
    size_t pixels = (size_t)desc.width * desc.height, fitting = 1 + most_waiting_pixels / pixels;
    encode_job *job =
        &self->jobs[self->added++ % (fitting < ENCODER_THREADS ? fitting : ENCODER_THREADS)];
    if (!finish_job(job, true) || !read_images(self, job, view, &desc, number)) return false;
    job->on_thread = pthread_create(&job->thread, NULL, encode, job) == 0;
    if (!job->on_thread) encode(job);
    return true;
}

typedef bool view_saver(dio_engine *engine, dio_view view, const char *path);

/* Does nothing for a null path. */
static bool save_now(const image_sequence *self, view_saver *save, dio_view view, const char *path,
                     uint32_t number) {
    if (!path) return true;
    file_name name = output_name(self->given, path, number);
    interrupts_hold();
    bool saved = save(self->renderer->engine, view, name.text);
    interrupts_release();
    return renderer_check(self->renderer, saved);
}

bool image_sequence_add(image_sequence *self, dio_view view, uint32_t number) {
    const options *given = self->given;
    return save_now(self, dio_view_save_depth, view, given->depth, number) &&
           save_now(self, dio_view_save_normals, view, given->normals, number) &&
           start_job(self, view, number) &&
           save_now(self, dio_view_save_exr, view, options_want_exr(given) ? given->output : NULL,
                    number);
}

bool image_sequence_close(image_sequence *self, bool succeeded) {
    for (size_t i = 0; i < ENCODER_THREADS; i++) succeeded = finish_job(&self->jobs[i], succeeded);
    return succeeded;
}
