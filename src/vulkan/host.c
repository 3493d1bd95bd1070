/* Handing a view's picture to the program: on its window, or into its own images. */
#include "vulkan/renderer.h"

VkInstance dio_vulkan_instance(dio_engine *engine) {
    renderer *self = usable_renderer(engine);
    return self ? self->gpu.instance : VK_NULL_HANDLE;
}

bool dio_vulkan_attach_surface(dio_engine *engine, dio_view view, VkSurfaceKHR surface) {
    renderer *self = usable_renderer(engine);
    if (!self) return false;
    if (!surface || !self->gpu.can_present)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "window: the surface is null, or the engine lacks its extensions");
    vulkan_view *found = (vulkan_view *)dio_engine_view(engine, view);
    swapchain window = {.surface = surface};
    if (!found || !swapchain_open(&window, &self->work)) {
        swapchain_close(&window, &self->work);
        return false;
    }
    swapchain_close(&found->window, &self->work);
    found->window = window;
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

/* Leaves the picture in the view's image, ready to blit from. */
static bool stage_picture(queue *work, vulkan_view *view, VkFormat target) {
    image *staged = &view->picture_image;
    VkExtent2D size = view_extent(view);
    if (staged->width != size.width || staged->height != size.height ||
        staged->format != picture_format(target)) {
        queue_retire_image(work, staged);
        if (!image_create(&work->memory, size.width, size.height, 1, picture_format(target),
                          staged))
            return false;
    }
    queue_change_layout(work, staged->handle, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    queue_copy_to_level(work, &view->buffers[VIEW_PICTURE], staged, 0, 0, size.height);
    queue_change_layout(work, staged->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                        VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    queue_barrier(work);
    return true;
}

bool view_present(renderer *owner, vulkan_view *view) {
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
