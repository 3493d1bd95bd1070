/* Stands for the swapchain and the frame that a program already has. It is C++, and has nothing of
 * Diorama. To stay short, it has one frame in flight. */
#ifndef HOST_WINDOW_H
#define HOST_WINDOW_H

#include "host_device.h"

#include <vector>

constexpr VkFormat WINDOW_FORMAT = VK_FORMAT_B8G8R8A8_UNORM;

struct window_image {
    VkImage image;
    VkImageView view;
    VkFramebuffer framebuffer;
};

struct host_window {
    const dio_vulkan_host &host;
    VkSurfaceKHR surface;
    VkExtent2D size = {};
    VkSwapchainKHR swapchain = VK_NULL_HANDLE;
    std::vector<window_image> images;
    uint32_t current = 0;
    bool out_of_date = true;
    VkRenderPass pass; /* draws over what has been copied to the image */
    VkSemaphore acquired;
    host_commands frame;

    host_window(const dio_vulkan_host &owner, VkSurfaceKHR shown_on)
        : host(owner), surface(shown_on) {
        VkSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        check(vkCreateSemaphore(host.device, &semaphore, nullptr, &acquired));
        frame = create_commands(&host);
        create_pass();
    }

    ~host_window() {
        destroy_swapchain();
        vkDestroyRenderPass(host.device, pass, nullptr);
        vkDestroyCommandPool(host.device, frame.pool, nullptr);
        vkDestroySemaphore(host.device, acquired, nullptr);
        vkDestroySurfaceKHR(host.instance, surface, nullptr);
    }

    void create_pass() {
        VkAttachmentDescription color = {0, WINDOW_FORMAT, VK_SAMPLE_COUNT_1_BIT,
                                         VK_ATTACHMENT_LOAD_OP_LOAD, VK_ATTACHMENT_STORE_OP_STORE};
        color.initialLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        color.finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
        VkAttachmentReference used = {0, color.initialLayout};
        VkSubpassDescription subpass = {0, VK_PIPELINE_BIND_POINT_GRAPHICS, 0, nullptr, 1, &used};
        VkRenderPassCreateInfo info = {
            VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &color, 1, &subpass};
        check(vkCreateRenderPass(host.device, &info, nullptr, &pass));
    }

    window_image wrap_image(VkImage image) const {
        window_image made = {image};
        VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                      nullptr,
                                      0,
                                      image,
                                      VK_IMAGE_VIEW_TYPE_2D,
                                      WINDOW_FORMAT};
        view.subresourceRange = WHOLE_IMAGE;
        check(vkCreateImageView(host.device, &view, nullptr, &made.view));
        VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                        nullptr,
                                        0,
                                        pass,
                                        1,
                                        &made.view,
                                        size.width,
                                        size.height,
                                        1};
        check(vkCreateFramebuffer(host.device, &info, nullptr, &made.framebuffer));
        return made;
    }

    void destroy_swapchain() {
        check(vkDeviceWaitIdle(host.device));
        for (window_image each : images) {
            vkDestroyFramebuffer(host.device, each.framebuffer, nullptr);
            vkDestroyImageView(host.device, each.view, nullptr);
        }
        images.clear();
        vkDestroySwapchainKHR(host.device, swapchain, nullptr);
    }

    void resize(VkExtent2D wanted) {
        destroy_swapchain();
        VkSurfaceCapabilitiesKHR can;
        check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(host.physical_device, surface, &can));
        size = can.currentExtent.width == UINT32_MAX ? wanted : can.currentExtent;
        VkSwapchainCreateInfoKHR info = {VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                         nullptr,
                                         0,
                                         surface,
                                         can.minImageCount,
                                         WINDOW_FORMAT,
                                         VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
                                         size,
                                         1};
        info.imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        info.preTransform = can.currentTransform;
        info.compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
        info.presentMode = VK_PRESENT_MODE_FIFO_KHR;
        check(vkCreateSwapchainKHR(host.device, &info, nullptr, &swapchain));
        uint32_t count;
        check(vkGetSwapchainImagesKHR(host.device, swapchain, &count, nullptr));
        std::vector<VkImage> handles(count);
        check(vkGetSwapchainImagesKHR(host.device, swapchain, &count, handles.data()));
        for (VkImage image : handles) images.push_back(wrap_image(image));
        out_of_date = false;
    }

    void note(VkResult result) {
        out_of_date = result == VK_ERROR_OUT_OF_DATE_KHR;
        if (!out_of_date) check(result);
    }

    void change_layout(VkImageLayout from, VkImageLayout to) const {
        VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        nullptr,
                                        VK_ACCESS_MEMORY_WRITE_BIT,
                                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                        from,
                                        to};
        barrier.image = images[current].image;
        barrier.subresourceRange = WHOLE_IMAGE;
        vkCmdPipelineBarrier(frame.commands, ALL_STAGES, ALL_STAGES, 0, 0, nullptr, 0, nullptr, 1,
                             &barrier);
    }

    /* Leaves the image ready to be copied to. False if the window must be resized first. */
    bool begin_frame() {
        note(vkAcquireNextImageKHR(host.device, swapchain, UINT64_MAX, acquired, VK_NULL_HANDLE,
                                   &current));
        if (out_of_date) return false;
        begin_commands(&host, frame);
        change_layout(VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        return true;
    }

    void begin_pass() const {
        change_layout(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      nullptr,
                                      pass,
                                      images[current].framebuffer,
                                      {{0, 0}, size}};
        vkCmdBeginRenderPass(frame.commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    }

    void end_frame() {
        vkCmdEndRenderPass(frame.commands);
        finish_commands(&host, frame, acquired);
        VkPresentInfoKHR info = {
            VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 0, nullptr, 1, &swapchain, &current};
        note(vkQueuePresentKHR(host.queue, &info));
    }

    static constexpr VkImageSubresourceRange WHOLE_IMAGE = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
};

#endif
