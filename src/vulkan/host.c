/* Handing a view's picture to the program: on its window, or into its own images. */
#include "vulkan/renderer.h"

#include <stdio.h>

VkInstance dio_vulkan_instance(dio_engine *engine) {
    renderer *self = usable_renderer(engine);
    return self ? self->gpu.instance : VK_NULL_HANDLE;
}

static void close_window(renderer *owner, swapchain *window, relay *through) {
    VkSurfaceKHR surface = window->surface;
    if (!surface) return;
    swapchain_close(window, through ? &through->work : &owner->work);
    relay_close(through);
    vkDestroySurfaceKHR(owner->gpu.instance, surface, NULL);
}

void view_close_window(renderer *owner, vulkan_view *view) {
    close_window(owner, &view->window, view->relay);
    view->relay = NULL;
}

/* Sets `through` if the engine's own device cannot present to the window. */
static bool open_window(renderer *owner, swapchain *window, relay **through) {
    device *gpu = &owner->gpu;
    if (gpu->has_swapchains &&
        swapchain_is_supported(gpu->physical, gpu->queue_family, window->surface))
        return swapchain_open(window, &owner->work);
    *through = relay_open(gpu, window->surface);
    if (!*through || !swapchain_open(window, &(*through)->work)) return false;
    char notice[sizeof gpu->notice];
    snprintf(notice, sizeof notice,
             "%s cannot present to the display, so each picture is copied to %s to be shown",
             gpu->properties.deviceName, (*through)->gpu.properties.deviceName);
    device_set_notice(gpu, notice);
    return true;
}

bool dio_vulkan_attach_surface(dio_engine *engine, dio_view view, VkSurfaceKHR surface) {
    renderer *self = usable_renderer(engine);
    if (!self) return false;
    if (!surface || !self->gpu.has_surfaces)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "window: the surface is null, or the engine lacks its extensions");
    vulkan_view *found = (vulkan_view *)dio_engine_view(engine, view);
    swapchain window = {.surface = surface};
    relay *through = NULL;
    if (!found || !open_window(self, &window, &through)) {
        close_window(self, &window, through);
        return false;
    }
    view_close_window(self, found);
    found->window = window;
    found->relay = through;
    return true;
}

static VkExtent2D view_extent(const vulkan_view *view) {
    return (VkExtent2D){view->base.desc.width, view->base.desc.height};
}

/* The picture's bytes are sRGB. Called so, a blit decodes them, as formats of linear light need. */
static VkFormat picture_format(VkFormat target) {
    bool takes_bytes = target == VK_FORMAT_R8G8B8A8_UNORM || target == VK_FORMAT_B8G8R8A8_UNORM ||
                       target == VK_FORMAT_A8B8G8R8_UNORM_PACK32 ||
                       target == VK_FORMAT_A2B10G10R10_UNORM_PACK32 ||
                       target == VK_FORMAT_A2R10G10B10_UNORM_PACK32;
    return takes_bytes ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R8G8B8A8_SRGB;
}

static bool fit_image(queue *work, image *staged, VkExtent2D size, VkFormat target) {
    VkFormat format = picture_format(target);
    if (staged->width == size.width && staged->height == size.height && staged->format == format)
        return true;
    queue_retire_image(work, staged);
    return image_create(&work->memory, size.width, size.height, 1, format, staged);
}

/* Leaves the picture in the view's image, ready to blit from. */
static bool stage_picture(queue *work, vulkan_view *view, VkFormat target) {
    image *staged = &view->picture_image;
    VkExtent2D size = view_extent(view);
    if (!fit_image(work, staged, size, target)) return false;
    queue_change_layout(work, staged->handle, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    queue_copy_to_level(work, &view->buffers[VIEW_PICTURE], staged, 0, 0, size.height);
    queue_change_layout(work, staged->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                        VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    queue_barrier(work);
    return true;
}

static bool present_through_relay(renderer *owner, vulkan_view *view) {
    relay *through = view->relay;
    VkExtent2D size = view_extent(view);
    if (through->work.broken)
        return dio_engine_fail(owner->gpu.engine, DIO_ERROR_DEVICE, "window: %s has failed",
                               through->gpu.properties.deviceName);
    if (!ARRAY_RESERVE(&through->pixels, (size_t)size.width * size.height))
        return device_out_of_memory(&owner->gpu);
    return view_read(owner, view, DIO_PICTURE_COLOR, through->pixels.items) &&
           fit_image(&through->work, &through->picture, size, view->window.format.format) &&
           relay_upload(through) &&
           swapchain_present(&view->window, &through->work, &through->picture);
}

bool view_present(renderer *owner, vulkan_view *view) {
    if (view->relay) return present_through_relay(owner, view);
    queue *work = &owner->work;
    /* Drawing is submitted first and alone, so that it need not wait for the display. */
    return stage_picture(work, view, view->window.format.format) &&
           queue_submit(work, VK_NULL_HANDLE, VK_NULL_HANDLE) &&
           swapchain_present(&view->window, work, &view->picture_image);
}

static bool stage_depth(renderer *owner, vulkan_view *view, const dio_vulkan_target *target) {
    VkExtent2D size = view_extent(view);
    bool orthographic = view->draws[view->latest].camera.orthographic;
    float zero = target->distance_at_zero, one = target->distance_at_one;
    gpu_export job = {
        .width = size.width,
        .count = size.width * size.height,
        .kind = EXPORT_DEVICE_DEPTH,
        .nearness_range = {orthographic ? -zero : 1 / zero, orthographic ? -one : 1 / one}};
    if (!isnormal(job.nearness_range[1] - job.nearness_range[0]))
        return dio_engine_fail(owner->gpu.engine, DIO_ERROR_ARGUMENT,
                               "target: the distances %g and %g make no range of depth", zero, one);
    if (!queue_fit(&owner->work, &view->host_depth, job.count * sizeof(float))) return false;
    job.destination = view->host_depth.address;
    return view_export(owner, view, &job);
}

static void copy_depth(VkCommandBuffer commands, const vulkan_view *view,
                       const dio_vulkan_target *target) {
    const VkImageLayout writing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkBufferImageCopy region = {.bufferOffset = view->host_depth.offset,
                                .imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0, 1},
                                .imageExtent = {view->base.desc.width, view->base.desc.height, 1}};
    change_layout(commands, target->depth, VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_LAYOUT_UNDEFINED,
                  writing);
    vkCmdCopyBufferToImage(commands, view->host_depth.handle, target->depth, writing, 1, &region);
    change_layout(commands, target->depth, VK_IMAGE_ASPECT_DEPTH_BIT, writing,
                  target->depth_layout);
}

bool dio_vulkan_record_copy(dio_engine *engine, dio_view view, VkCommandBuffer commands,
                            const dio_vulkan_target *target) {
    renderer *self = usable_renderer(engine);
    vulkan_view *found = self ? (vulkan_view *)dio_engine_view(engine, view) : NULL;
    if (!found) return false;
    if (!commands || !target || (target->color && !target->color_layout) ||
        (target->depth && !target->depth_layout))
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "target: it, the command buffer or a layout is missing");
    if (!found->base.drawn)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "view %u: nothing has been drawn at its size", view.index);
    if ((target->color && !stage_picture(&self->work, found, target->color_format)) ||
        (target->depth && !stage_depth(self, found, target)) ||
        !queue_submit(&self->work, VK_NULL_HANDLE, VK_NULL_HANDLE))
        return false;
    VkExtent2D size = target->color_size.width > 0 && target->color_size.height > 0
                          ? target->color_size
                          : view_extent(found);
    if (target->color)
        blit_picture(commands, &found->picture_image, target->color, size, target->color_layout);
    if (target->depth) copy_depth(commands, found, target);
    return true;
}
