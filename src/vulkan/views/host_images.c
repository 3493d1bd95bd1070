/* Copying a view's colour and depth into the program's own images. */
#include "vulkan/views/read_back.h"
#include "vulkan/views/window.h"

static bool stage_depth(renderer *owner, vulkan_view *view, const dio_vulkan_target *target) {
    VkExtent2D size = view_extent(view);
    bool orthographic = view->draws[view->latest].lens.orthographic;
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
    if ((target->color && !view_stage_picture(&self->work, found, target->color_format)) ||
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
