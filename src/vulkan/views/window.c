#include "vulkan/views/window.h"

#include "vulkan/views/read_back.h"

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
    window.vsync = found->window.vsync;
    view_close_window(self, found);
    found->window = window;
    found->relay = through;
    return true;
}

/* VkWin32SurfaceCreateInfoKHR, whose own header needs Windows's. */
typedef struct win32_surface_info {
    VkStructureType type;
    const void *next;
    VkFlags flags;
    void *instance, *window;
} win32_surface_info;

typedef VkResult win32_surface_maker(VkInstance instance, const win32_surface_info *info,
                                     const VkAllocationCallbacks *callbacks, VkSurfaceKHR *out);

bool dio_vulkan_attach_win32(dio_engine *engine, dio_view view, void *instance, void *window) {
    renderer *self = usable_renderer(engine);
    if (!self) return false;
    win32_surface_maker *create =
        (win32_surface_maker *)vkGetInstanceProcAddr(self->gpu.instance, "vkCreateWin32SurfaceKHR");
    if (!create || !instance || !window)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "window: %s",
                               create ? "a handle is null"
                                      : "the engine lacks VK_KHR_win32_surface");
    win32_surface_info info = {VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR,
                               .instance = instance, .window = window};
    VkSurfaceKHR surface;
    VkResult result = create(self->gpu.instance, &info, NULL, &surface);
    return result == VK_SUCCESS
               ? dio_vulkan_attach_surface(engine, view, surface)
               : dio_engine_fail(engine, DIO_ERROR_DEVICE,
                                 "window: the driver cannot draw to it (VkResult %d)", result);
}

bool dio_vulkan_set_vsync(dio_engine *engine, dio_view view, dio_vsync vsync) {
    vulkan_view *found =
        usable_renderer(engine) ? (vulkan_view *)dio_engine_view(engine, view) : NULL;
    if (!found) return false;
    if ((unsigned)vsync > DIO_VSYNC_OFF)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "window: vsync is out of range");
    found->window.outdated |= vsync != found->window.vsync;
    found->window.vsync = vsync;
    return true;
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

bool view_stage_picture(queue *work, vulkan_view *view, VkFormat target) {
    image *staged = &view->picture_image;
    VkExtent2D size = view_extent(view);
    if (!fit_image(work, staged, size, target)) return false;
    queue_change_layout(work, staged->handle, VK_IMAGE_LAYOUT_UNDEFINED,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    queue_copy_to_level(work, view_picture(view), staged, 0, 0, size.height);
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

bool view_stage_for_window(renderer *owner, vulkan_view *view) {
    return !view->window.surface || view->relay ||
           view_stage_picture(&owner->work, view, view->window.format.format);
}

bool view_present(renderer *owner, vulkan_view *view) {
    if (view->relay) return present_through_relay(owner, view);
    return !view->window.surface ||
           swapchain_present(&view->window, &owner->work, &view->picture_image);
}
