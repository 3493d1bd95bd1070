/* Textures become images with mipmaps. Colour with transparency is also kept premultiplied, for the
 * materials that use its alpha; the others must still see the colour under clear texels. */
#include "vulkan/store/store.h"

#include "vulkan/gpu/debug_names.h"

#include <diorama/memory.h>

static bool fill_image(queue *work, const image *picture, const texel_codec *codec, texels from,
                       bool premultiply) {
    /* The smaller levels together never outweigh the first. */
    size_t size = 4 * (size_t)from.width * from.height;
    uint8_t *scratch = dio_malloc(premultiply ? 2 * size : size), *next = scratch;
    if (!scratch) return device_out_of_memory(work->gpu);
    queue_change_layout(work, picture->handle, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    bool filled = true;
    for (uint32_t level = 0; filled && level < picture->levels; level++) {
        if (level > 0 || premultiply) {
            from =
                level > 0 ? texels_halve(codec, from, next) : texels_premultiply(codec, from, next);
            next += 4 * (size_t)from.width * from.height;
        }
        filled = queue_upload_level(work, picture, level, from.pixels, 4);
    }
    dio_free(scratch);
    if (filled)
        queue_change_layout(work, picture->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                            VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return filled;
}

/* Keeps an image that already has the right shape, as a video's does. Else sets `replaced`. */
static bool fit_image(queue *work, image *picture, image shape, bool wanted, bool *replaced) {
    bool fits = picture->width == shape.width && picture->height == shape.height &&
                picture->format == shape.format;
    if (wanted ? fits : !picture->handle) return true;
    *replaced = true;
    queue_retire_image(work, picture);
    return !wanted || image_create(&work->memory, shape.width, shape.height, ALL_LEVELS,
                                   shape.format, picture);
}

static bool describe(store *scene, uint32_t index) {
    queue *work = scene->shaders->work;
    stored_texture *texture = &scene->textures.items[index];
    /* Frames in flight may still read the old descriptors. */
    if (texture->described && !queue_wait(work, work->serial - 1)) return false;
    texture->described = true;
    NAME_OBJECT(work->gpu, IMAGE, texture->plain.handle, "texture %u", index);
    NAME_OBJECT(work->gpu, IMAGE, texture->premultiplied.handle, "texture %u, premultiplied",
                index);
    VkImageView twin = texture->premultiplied.view;
    pipelines_set_image(scene->shaders, image_number(index, false), texture->plain.view);
    pipelines_set_image(scene->shaders, image_number(index, true),
                        twin ? twin : texture->plain.view);
    return true;
}

static bool fit_texture(store *scene, uint32_t index, image shape, bool has_alpha) {
    queue *work = scene->shaders->work;
    if (!ARRAY_EXTEND(&scene->textures, index + 1)) return device_out_of_memory(work->gpu);
    stored_texture *texture = &scene->textures.items[index];
    bool present = shape.width > 0, replaced = false;
    return fit_image(work, &texture->plain, shape, present, &replaced) &&
           fit_image(work, &texture->premultiplied, shape, has_alpha, &replaced) &&
           (!present || !replaced || describe(scene, index));
}

static bool store_texture(store *scene, const dio_packet_texture *change, const uint8_t *pixels) {
    queue *work = scene->shaders->work;
    texels given = {change->width, change->height, pixels};
    bool has_alpha = texels_have_transparency(given);
    image shape = {.width = change->width,
                   .height = change->height,
                   .format = change->linear ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R8G8B8A8_SRGB};
    if (!fit_texture(scene, change->index, shape, has_alpha)) return false;
    if (change->width == 0) return true;
    const stored_texture *texture = &scene->textures.items[change->index];
    const texel_codec *codec = &scene->codecs[change->linear != 0];
    return fill_image(work, &texture->plain, codec, given, false) &&
           (!has_alpha || fill_image(work, &texture->premultiplied, codec, given, true));
}

/* A texture that has lost its images must never be drawn, so a failure takes the scene with it. */
const stored_texture *store_fit_target(store *scene, uint32_t index, uint32_t width,
                                       uint32_t height, bool has_alpha) {
    image shape = {.width = width, .height = height, .format = VK_FORMAT_R16G16B16A16_SFLOAT};
    scene->texture_version += has_alpha;
    if (fit_texture(scene, index, shape, has_alpha)) return &scene->textures.items[index];
    store_forget(scene);
    dio_engine_leave_scene(store_gpu(scene)->engine);
    return NULL;
}

bool store_textures(store *scene, const dio_packet *packet) {
    const dio_packet_texture *changes = dio_packet_at(packet, packet->textures.offset);
    scene->texture_version += packet->textures.count > 0;
    for (size_t i = 0; i < packet->textures.count; i++)
        if (!store_texture(scene, &changes[i], dio_packet_at(packet, changes[i].pixels)))
            return false;
    return true;
}
