/* Creating the engine, and the calls through which the public API reaches it. */
#include "vulkan/renderer.h"

#include <stdlib.h>
#include <string.h>

static renderer *usable(dio_engine *engine) {
    renderer *self = (renderer *)engine;
    if (!self->work.broken) return self;
    dio_engine_fail(engine, DIO_ERROR_DEVICE,
                    "the device has failed: create another engine and apply a snapshot");
    return NULL;
}

static void destroy(dio_engine *engine) {
    renderer *self = (renderer *)engine;
    if (self->gpu.handle) vkDeviceWaitIdle(self->gpu.handle);
    store_close(&self->scene);
    pipelines_close(&self->shaders);
    queue_close(&self->work);
    device_close(&self->gpu);
    free(self);
}

static bool apply(dio_engine *engine, const dio_packet *packet) {
    renderer *self = usable(engine);
    return self && store_apply(&self->scene, packet);
}

static void release_view(dio_engine *engine, engine_view *view) {
    view_release((renderer *)engine, (vulkan_view *)view);
}

static bool draw(dio_engine *engine, engine_view *view, const lens *camera) {
    renderer *self = usable(engine);
    return self && view_draw(self, (vulkan_view *)view, camera);
}

static bool finish(dio_engine *engine, engine_view *view) {
    renderer *self = usable(engine);
    return self && view_wait(self, (vulkan_view *)view);
}

static bool read_picture(dio_engine *engine, engine_view *view, picture_kind kind, void *pixels) {
    return view_read((renderer *)engine, (vulkan_view *)view, kind, pixels);
}

static bool read_stats(dio_engine *engine, engine_view *view, dio_stats *out) {
    return view_stats((renderer *)engine, (vulkan_view *)view, out);
}

static const engine_calls calls = {.view_size = sizeof(vulkan_view),
                                   .destroy = destroy,
                                   .apply = apply,
                                   .release_view = release_view,
                                   .draw = draw,
                                   .wait = finish,
                                   .read = read_picture,
                                   .stats = read_stats};

/* NVIDIA's compute-only chips keep a sliver of their raster hardware. No property says so. */
static bool rasterises_slowly(const device *gpu) {
    static const char *const chips[] = {"H100", "H200", "H800", "H20", "B100", "B200", "B300"};
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        if (strstr(gpu->properties.deviceName, chips[i])) return true;
    return false;
}

static void choose_rasteriser(renderer *self, const dio_vulkan_desc *desc) {
    self->hardware_raster = desc->rasterizer == DIO_RASTERIZER_AUTO
                                ? !rasterises_slowly(&self->gpu)
                                : desc->rasterizer == DIO_RASTERIZER_HARDWARE;
    self->large_span = desc->large_triangle ? desc->large_triangle : 32;
}

static bool check_desc(dio_engine *engine, const dio_vulkan_desc *desc) {
    if ((unsigned)desc->rasterizer > DIO_RASTERIZER_HARDWARE)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "engine: rasterizer is out of range");
    if (desc->instance_extension_count > 0 && !desc->instance_extensions)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "engine: instance_extensions is null");
    return true;
}

dio_engine *dio_vulkan_create(const dio_vulkan_desc *desc) {
    static const dio_vulkan_desc defaults;
    if (!desc) desc = &defaults;
    renderer *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    dio_engine *engine = &self->base;
    *engine = (dio_engine){.calls = &calls,
                           .device_name = self->gpu.properties.deviceName,
                           .on_error = desc->on_error,
                           .user = desc->user};
    if (!check_desc(engine, desc) || !device_open(&self->gpu, engine, desc) ||
        !queue_open(&self->work, &self->gpu) || !pipelines_open(&self->shaders, &self->work)) {
        destroy(engine);
        return NULL;
    }
    store_open(&self->scene, &self->shaders);
    choose_rasteriser(self, desc);
    return engine;
}

static renderer *as_vulkan(dio_engine *engine) {
    if (engine && engine->calls == &calls) return (renderer *)engine;
    dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "the engine is not a Vulkan engine");
    return NULL;
}

VkInstance dio_vulkan_instance(dio_engine *engine) {
    renderer *self = as_vulkan(engine);
    return self ? self->gpu.instance : VK_NULL_HANDLE;
}

bool dio_vulkan_attach_surface(dio_engine *engine, dio_view view, VkSurfaceKHR surface) {
    renderer *self = as_vulkan(engine);
    if (!self) return false;
    if (!surface || !self->gpu.can_present)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT,
                               "window: the surface is null, or the engine lacks its extensions");
    vulkan_view *found = (vulkan_view *)engine_find_view(engine, view);
    swapchain window = {.surface = surface};
    if (!found || !swapchain_open(&window, &self->work)) {
        swapchain_close(&window, &self->work);
        return false;
    }
    swapchain_close(&found->window, &self->work);
    found->window = window;
    return true;
}
