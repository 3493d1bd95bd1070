/* The panorama's images and irradiance. */
#include "base/blob.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

/* The old panorama shows until this is all there. */
typedef struct arriving_sky {
    const prepared_panorama *source;
    image_upload whole, prefiltered;
} arriving_sky;

void store_forget_environment(store *scene) {
    queue *work = scene->shaders->work;
    queue_retire_image(work, &scene->sky.panorama);
    queue_retire_image(work, &scene->sky.prefiltered);
    queue_retire(work, &scene->sky.irradiance);
}

static bool advance_sky(store *scene, upload *job, size_t *budget) {
    arriving_sky *sky = job->item;
    queue *work = scene->shaders->work;
    image_upload *next = image_upload_is_done(&sky->whole) ? &sky->prefiltered : &sky->whole;
    bool is_wanted = job->serial == scene->sky.arriving;
    if (is_wanted && !image_upload_advance(work, next, budget)) return false;
    job->is_sent = !is_wanted || image_upload_is_done(&sky->prefiltered);
    return true;
}

static bool show_sky(store *scene, const upload *job) {
    arriving_sky *fresh = job->item;
    environment *sky = &scene->sky;
    queue *work = scene->shaders->work;
    if (job->serial != sky->arriving) return true;
    store_forget_environment(scene);
    /* Frames in flight may still read the old descriptors. */
    if (!queue_wait(work, work->serial - 1) || !store_sampler(scene, PANORAMA_SAMPLER))
        return false;
    sky->light = fresh->source->light;
    sky->panorama = fresh->whole.target;
    sky->prefiltered = fresh->prefiltered.target;
    fresh->whole.target = fresh->prefiltered.target = (image){0};
    pipelines_set_image(scene->shaders, PANORAMA_IMAGE, sky->panorama.view);
    pipelines_set_image(scene->shaders, PREFILTERED_IMAGE, sky->prefiltered.view);
    return queue_upload_new(work, &sky->irradiance, fresh->source->irradiance,
                            sizeof fresh->source->irradiance);
}

static void release_sky(store *scene, void *item) {
    arriving_sky *sky = item;
    queue_retire_image(scene->shaders->work, &sky->whole.target);
    queue_retire_image(scene->shaders->work, &sky->prefiltered.target);
    blob_release(sky->source);
    dio_free(sky);
}

static bool show_at_once(store *scene, upload job) {
    bool sent = true;
    while (sent && !job.is_sent) sent = advance_sky(scene, &job, &(size_t){SIZE_MAX});
    sent = sent && show_sky(scene, &job);
    release_sky(scene, job.item);
    return sent;
}

bool store_environment(store *scene, const dio_packet *packet) {
    static const upload_type type = {advance_sky, show_sky, release_sky};
    if (packet->environments.count == 0) return true;
    const dio_packet_environment *change = dio_packet_at(packet, packet->environments.offset);
    scene->sky.arriving = 0;
    if (!change->prepared) store_forget_environment(scene);
    if (change->width == 0) return true;

    dio_environment_desc given = {change->width, change->height,
                                  dio_packet_at(packet, change->pixels)};
    const prepared_panorama *source = change->prepared
                                          ? blob_retain(dio_packet_at(packet, change->prepared))
                                          : panorama_prepare(&given);
    arriving_sky *sky = source ? dio_malloc(sizeof *sky) : NULL;
    if (!sky) return blob_release(source), device_out_of_memory(store_gpu(scene));
    *sky = (arriving_sky){source, {&source->whole}, {&source->prefiltered}};
    upload job = {&type, sky, .size = dio_texture_size(&source->whole.shape)};
    if (!change->prepared) return show_at_once(scene, job);
    scene->sky.arriving = uploads_add(scene, job);
    return scene->sky.arriving != 0;
}
