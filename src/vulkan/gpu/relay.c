#include "vulkan/gpu/relay.h"

#include "vulkan/gpu/image_upload.h"

#include "vulkan/gpu/requirements.h"
#include "vulkan/gpu/swapchain.h"

#include <diorama/memory.h>

static bool can_relay(VkPhysicalDevice physical, VkSurfaceKHR surface) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    uint32_t family = find_queue_family(physical);
    return properties.apiVersion >= VK_API_VERSION_1_3 && family != VK_QUEUE_FAMILY_IGNORED &&
           has_device_extension(physical, VK_KHR_SWAPCHAIN_EXTENSION_NAME) &&
           swapchain_is_supported(physical, family, surface);
}

static VkPhysicalDevice find_presenter(const device *drawing, VkSurfaceKHR surface) {
    VkPhysicalDevice found[MAX_PHYSICAL_DEVICES];
    uint32_t count = MAX_PHYSICAL_DEVICES;
    if (!device_check(drawing, vkEnumeratePhysicalDevices(drawing->instance, &count, found),
                      "listing devices"))
        return VK_NULL_HANDLE;
    for (uint32_t i = 0; i < count; i++)
        if (found[i] != drawing->physical && can_relay(found[i], surface)) return found[i];
    dio_engine_fail(drawing->engine, DIO_ERROR_DEVICE,
                    "window: %s cannot present to it, and no other device can; lavapipe, Mesa's "
                    "driver for the CPU, presents to any",
                    drawing->properties.deviceName);
    return VK_NULL_HANDLE;
}

relay *relay_open(const device *drawing, VkSurfaceKHR surface) {
    VkPhysicalDevice physical = find_presenter(drawing, surface);
    if (!physical) return NULL;
    relay *self = dio_calloc(1, sizeof *self);
    if (!self) return device_out_of_memory(drawing), NULL;
    if (device_open_for_presenting(&self->gpu, drawing, physical) &&
        queue_open(&self->work, &self->gpu))
        return self;
    relay_close(self);
    return NULL;
}

void relay_close(relay *self) {
    if (!self) return;
    queue_retire_image(&self->work, &self->picture);
    queue_close(&self->work);
    device_close(&self->gpu);
    dio_free(self->pixels.items);
    dio_free(self);
}

bool relay_upload(relay *self) {
    queue *work = &self->work;
    mip_chain chain = {{self->picture.width, self->picture.height, .level_count = 1},
                       .levels = {(const uint8_t *)self->pixels.items}};
    if (!image_upload_advance(work, &(image_upload){&chain, 0, self->picture}, &(size_t){SIZE_MAX}))
        return false;
    queue_change_layout(work, self->picture.handle, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                        VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    return true;
}
