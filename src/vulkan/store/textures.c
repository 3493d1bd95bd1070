/* Textures become images with mipmaps. Colour with transparency is also kept premultiplied, for the
 * materials that use its alpha; the others must still see the colour under clear texels. */
#include "base/system.h"
#include "vulkan/store/store.h"

#include <math.h>
#include <string.h>

enum { TEXEL_GRAIN = 1 << 18, ENCODE_STEPS = 1 << 14 };

typedef struct srgb_tables {
    float decode[256];
    uint8_t encode[ENCODE_STEPS + 1];
} srgb_tables;

static void fill_srgb_tables(srgb_tables *tables) {
    for (uint32_t code = 0; code < 256; code++) tables->decode[code] = dio_srgb(code).b;
    for (uint32_t step = 0, code = 0; step <= ENCODE_STEPS; step++) {
        float linear = (float)step / ENCODE_STEPS;
        while (code < 255 && 2 * linear > tables->decode[code] + tables->decode[code + 1]) code++;
        tables->encode[step] = (uint8_t)code;
    }
}

typedef struct texel_job {
    const uint8_t *from;
    uint8_t *to;
    const srgb_tables *premultiply; /* or null to copy */
    bool linear;
} texel_job;

static uint8_t times_alpha(const texel_job *job, uint8_t code, uint8_t alpha) {
    if (job->linear) return (uint8_t)((code * alpha + 127) / 255);
    float steps = job->premultiply->decode[code] * (float)alpha * ((float)ENCODE_STEPS / 255);
    return job->premultiply->encode[lrintf(steps)];
}

static void stage_texels(void *context, size_t begin, size_t end) {
    const texel_job *job = context;
    memcpy(job->to + 4 * begin, job->from + 4 * begin, 4 * (end - begin));
    for (size_t i = 4 * begin; job->premultiply && i < 4 * end; i += 4)
        for (size_t c = 0; c < 3 && job->from[i + 3] < 255; c++)
            job->to[i + c] = times_alpha(job, job->from[i + c], job->from[i + 3]);
}

static VkImageSubresourceLayers level_layers(uint32_t level) {
    return (VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1};
}

static VkOffset3D level_end(const image *picture, uint32_t level) {
    return (VkOffset3D){(int32_t)MAX(picture->width >> level, 1),
                        (int32_t)MAX(picture->height >> level, 1), 1};
}

/* Blits filter sRGB in linear light. */
static void make_mipmaps(queue *work, const image *picture) {
    for (uint32_t level = 0; level < picture->levels; level++) {
        if (level > 0) {
            VkImageBlit blit = {level_layers(level - 1),
                                {{0}, level_end(picture, level - 1)},
                                level_layers(level),
                                {{0}, level_end(picture, level)}};
            vkCmdBlitImage(work->commands, picture->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           picture->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit,
                           VK_FILTER_LINEAR);
        }
        queue_change_layout(work, picture->handle, level, 1, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                            VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    }
    queue_change_layout(work, picture->handle, 0, picture->levels,
                        VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

static bool fill_image(queue *work, const image *picture, texel_job job) {
    queue_change_layout(work, picture->handle, 0, picture->levels, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    for (size_t row = 0, rows; row < picture->height; row += rows) {
        buffer staged;
        rows = picture->height - row;
        if (!queue_stage(work, 4 * (size_t)picture->width, &rows, &staged)) return false;
        job.to = staged.mapped;
        parallel_for(rows * picture->width, TEXEL_GRAIN, stage_texels, &job);
        job.from += staged.size;
        VkBufferImageCopy region = {.bufferOffset = staged.offset,
                                    .imageSubresource = level_layers(0),
                                    .imageOffset = {0, (int32_t)row, 0},
                                    .imageExtent = {picture->width, (uint32_t)rows, 1}};
        vkCmdCopyBufferToImage(work->commands, staged.handle, picture->handle,
                               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    }
    make_mipmaps(work, picture);
    return true;
}

static bool has_transparency(const uint8_t *pixels, size_t count) {
    uint8_t least = 255;
    for (size_t i = 0; i < count; i++) least &= pixels[4 * i + 3];
    return least < 255;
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
    uint32_t levels = 1;
    while (MAX(change->width, change->height) >> levels) levels++;
    return !wanted ||
           image_create(&work->memory, change->width, change->height, levels, format, picture);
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

static bool store_texture(store *scene, const dio_packet_texture *change, const uint8_t *pixels,
                          const srgb_tables *tables) {
    queue *work = scene->shaders->work;
    if (!ARRAY_EXTEND(&scene->textures, change->index + 1)) return device_out_of_memory(work->gpu);
    stored_texture *texture = &scene->textures.items[change->index];
    bool present = change->width > 0, replaced = false;
    bool see_through = present && has_transparency(pixels, (size_t)change->width * change->height);
    if (!fit_image(work, &texture->plain, change, present, &replaced) ||
        !fit_image(work, &texture->premultiplied, change, see_through, &replaced))
        return false;
    if (!present) return true;
    return (!replaced || describe(scene, change->index)) &&
           fill_image(work, &texture->plain, (texel_job){.from = pixels}) &&
           (!see_through ||
            fill_image(
                work, &texture->premultiplied,
                (texel_job){.from = pixels, .premultiply = tables, .linear = change->linear}));
}

bool store_textures(store *scene, const dio_packet *packet) {
    if (packet->textures.count == 0) return true;
    srgb_tables tables;
    fill_srgb_tables(&tables);
    const dio_packet_texture *changes = dio_packet_at(packet, packet->textures.offset);
    for (size_t i = 0; i < packet->textures.count; i++)
        if (!store_texture(scene, &changes[i], dio_packet_at(packet, changes[i].pixels), &tables))
            return false;
    return true;
}
