/* Textures become images with mipmaps. Colour with transparency is also kept premultiplied, for the
 * materials that use its alpha; the others must still see the colour under clear texels. */
#include "vulkan/store/store.h"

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
static bool fit_image(queue *work, image *picture, const dio_packet_texture *change, bool wanted,
                      bool *replaced) {
    VkFormat format = change->linear ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R8G8B8A8_SRGB;
    bool fits = picture->width == change->width && picture->height == change->height &&
                picture->format == format;
    if (wanted ? fits : !picture->handle) return true;
    *replaced = true;
    queue_retire_image(work, picture);

    return !wanted ||
           image_create(&work->memory, change->width, change->height, ALL_LEVELS, format, picture);
}

static bool describe(store *scene, uint32_t index) {
    queue *work = scene->shaders->work;
    stored_texture *texture = &scene->textures.items[index];
    /* Frames in flight may still read the old descriptors. */
    if (texture->described && !queue_wait(work, work->serial - 1)) return false;
    texture->described = true;
    VkImageView twin = texture->premultiplied.view;
    pipelines_set_image(scene->shaders, image_number(index, false), texture->plain.view);
    pipelines_set_image(scene->shaders, image_number(index, true),
                        twin ? twin : texture->plain.view);
    return true;
}

static bool store_texture(store *scene, const dio_packet_texture *change, const uint8_t *pixels) {
    queue *work = scene->shaders->work;
    if (!ARRAY_EXTEND(&scene->textures, change->index + 1)) return device_out_of_memory(work->gpu);
    stored_texture *texture = &scene->textures.items[change->index];
    bool present = change->width > 0, replaced = false;
    texels given = {change->width, change->height, pixels};
    bool see_through = texels_have_transparency(given);
    if (!fit_image(work, &texture->plain, change, present, &replaced) ||
        !fit_image(work, &texture->premultiplied, change, see_through, &replaced))
        return false;
    if (!present) return true;
    const texel_codec *codec = &scene->codecs[change->linear != 0];
    return (!replaced || describe(scene, change->index)) &&
           fill_image(work, &texture->plain, codec, given, false) &&
           (!see_through || fill_image(work, &texture->premultiplied, codec, given, true));
}

bool store_textures(store *scene, const dio_packet *packet) {
    const dio_packet_texture *changes = dio_packet_at(packet, packet->textures.offset);
    for (size_t i = 0; i < packet->textures.count; i++)
        if (!store_texture(scene, &changes[i], dio_packet_at(packet, changes[i].pixels)))
            return false;
    return true;
}
