/* The lives of textures' images, and their uploads. */
#include "base/blob.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

enum { TAIL_SIDE = 64 };

texture_image *texture_image_create(store *scene, const dio_texture_desc *shape, uint64_t key) {
    texture_image *made = dio_malloc(sizeof *made);
    if (!made || (key && !hash_table_set(&scene->textures.images, key, made))) {
        dio_free(made);
        return device_out_of_memory(store_gpu(scene)), NULL;
    }
    *made = (texture_image){1, key, *shape};
    made->wanted_level = texture_image_tail(made);
    return made;
}

void texture_image_release(store *scene, texture_image *picture) {
    if (!picture || --picture->users > 0) return;
    queue *work = scene->shaders->work;
    hash_table_remove(&scene->textures.images, picture->key, picture);
    texture_image_replace(scene, picture, (image){0}, 0);
    queue_retire_image(work, &picture->arriving.target);
    for (buffer *level = picture->evicted; level < picture->evicted + DIO_MAX_TEXTURE_LEVELS;
         level++) {
        scene->textures.memory.evicted_bytes -= level->size;
        queue_retire(work, level);
    }
    blob_release(picture->source);
    dio_free(picture);
}

uint64_t texture_image_size(const texture_image *picture, uint32_t first_level) {
    dio_texture_desc rest = texture_level(&picture->shape, first_level);
    rest.level_count = picture->shape.level_count - first_level;
    return dio_texture_size(&rest);
}

uint32_t texture_image_tail(const texture_image *picture) {
    const dio_texture_desc *shape = &picture->shape;
    uint32_t level = 0;
    while (level + 1 < shape->level_count && MAX(shape->width, shape->height) >> level > TAIL_SIDE)
        level++;
    return level;
}

void texture_image_replace(store *scene, texture_image *picture, image fresh,
                           uint32_t first_level) {
    uint64_t *bytes = &scene->textures.memory.resident_bytes;
    if (picture->resident.handle) *bytes -= texture_image_size(picture, picture->first_level);
    if (fresh.handle) *bytes += texture_image_size(picture, first_level);
    queue_retire_image(scene->shaders->work, &picture->resident);
    picture->resident = fresh;
    picture->first_level = first_level;
    picture->serial = ++scene->textures.last_serial;
}

bool texture_image_fill(store *scene, texture_image *picture, const mip_chain *chain,
                        uint32_t first_level) {
    bool is_new = !picture->resident.handle;
    image_upload whole = {chain, first_level, picture->resident};
    picture->is_premultiplied = chain->is_premultiplied;
    bool filled = (!is_new || picture->is_pinned ||
                   residency_make_room(scene, texture_image_size(picture, first_level))) &&
                  image_upload_advance(scene->shaders->work, &whole, &(size_t){SIZE_MAX});
    if (is_new) texture_image_replace(scene, picture, whole.target, first_level);
    return filled;
}

static bool send(store *scene, texture_image *picture, size_t *budget) {
    return (picture->arriving.target.handle ||
            residency_make_room(scene, texture_image_size(picture, 0))) &&
           image_upload_advance(scene->shaders->work, &picture->arriving, budget);
}

bool texture_image_finish(store *scene, texture_image *picture) {
    if (!picture->source) return true;
    if (!send(scene, picture, &(size_t){SIZE_MAX})) return false;
    bool is_described = picture->resident.handle != VK_NULL_HANDLE;
    texture_image_replace(scene, picture, picture->arriving.target, 0);
    picture->arriving = (image_upload){0};
    blob_release(picture->source);
    picture->source = NULL;
    return !is_described || store_describe_textures(scene);
}

/* An image that nothing uses any more is left unfinished, so it must not be found again. A finished
 * one waits only for its descriptors. */
static bool advance_image(store *scene, upload *job, size_t *budget) {
    texture_image *picture = job->item;
    bool is_wanted = picture->source && picture->users > 1;
    if (is_wanted && !send(scene, picture, budget)) return false;
    job->is_sent = !is_wanted || image_upload_is_done(&picture->arriving);
    if (!is_wanted)
        hash_table_remove(&scene->textures.images, picture->source ? picture->key : 0, picture);
    return !is_wanted || !job->is_sent || texture_image_finish(scene, picture);
}

static bool show_image(store *scene, const upload *job) {
    (void)job;
    scene->texture_version++;
    return true;
}

static void release_image(store *scene, void *picture) {
    texture_image_release(scene, picture);
}

bool texture_image_stream(store *scene, texture_image *picture, const prepared_texture *source,
                          alpha_form form) {
    static const upload_type type = {advance_image, show_image, release_image};
    picture->source = blob_retain(source);
    picture->arriving = (image_upload){&source->chains[form]};
    picture->is_premultiplied = source->chains[form].is_premultiplied;
    picture->users++;
    return uploads_add(scene, (upload){&type, picture, .size = texture_image_size(picture, 0)}) !=
           0;
}
