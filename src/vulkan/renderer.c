/* Creating the engine, and the calls through which the public API reaches it. */
#include "vulkan/renderer.h"

#include "vulkan/gpu/requirements.h"
#include "vulkan/tensors/bodies.h"
#include "vulkan/tensors/cuda_link.h"
#include "vulkan/views/batch.h"
#include "vulkan/views/draw.h"
#include "vulkan/views/life.h"
#include "vulkan/views/pick.h"
#include "vulkan/views/read_back.h"

#include <diorama/memory.h>

#include <string.h>

static bool is_usable(const renderer *self) {
    return !self->work.broken ||
           dio_engine_fail(self->gpu.engine, DIO_ERROR_DEVICE,
                           "the device has failed: create another engine and apply a snapshot");
}

static void destroy(void *state) {
    renderer *self = state;
    if (self->gpu.queue) vkQueueWaitIdle(self->gpu.queue);
    queue_retire(&self->work, &self->pick_answers);
    queue_retire(&self->work, &self->target_texels);
    dio_free(self->last_draws.items);
    bodies_free_all(self);
    link_close(self);
    store_close(&self->scene);
    pipelines_close(&self->shaders);
    queue_close(&self->work);
    device_close(&self->gpu);
    dio_free(self);
}

static bool apply(void *state, const dio_packet *packet) {
    renderer *self = state;
    return is_usable(self) && store_apply(&self->scene, packet);
}

static void release_view(void *self, dio_view_state *view) {
    view_release(self, (vulkan_view *)view);
}

static bool draw_many(void *self, size_t count, const dio_draw_call *draws) {
    return is_usable(self) && views_draw(self, count, draws);
}

static bool draw(void *self, dio_view_state *view, const dio_lens *lens) {
    return draw_many(self, 1, &(dio_draw_call){view, *lens});
}

static bool draw_batch(void *self, dio_view_state *batch, const dio_lens *lenses) {
    return is_usable(self) && batch_draw(self, (vulkan_view *)batch, lenses);
}

static bool request_pictures(void *self, dio_view_state *batch, uint32_t slot) {
    return is_usable(self) && batch_request(self, (vulkan_view *)batch, slot);
}

static bool collect_pictures(void *self, dio_view_state *batch, uint32_t slot, bool wait,
                             dio_batch_pictures *out) {
    return is_usable(self) && batch_collect(self, (vulkan_view *)batch, slot, wait, out);
}

static bool finish(void *self, dio_view_state *view) {
    return is_usable(self) && view_wait(self, (vulkan_view *)view);
}

static bool read_picture(void *self, dio_view_state *view, dio_picture_kind kind, void *pixels) {
    return view_complete(self, (vulkan_view *)view) &&
           view_read(self, (vulkan_view *)view, kind, pixels);
}

static bool read_stats(void *self, dio_view_state *view, dio_stats *out) {
    return view_stats(self, (vulkan_view *)view, out);
}

static bool request_pick(void *self, dio_view_state *view, const dio_pick_desc *desc,
                         uint32_t slot) {
    return is_usable(self) && pick_request(self, (vulkan_view *)view, desc, slot);
}

static bool collect_pick(void *self, uint32_t slot, bool wait, dio_pick *out) {
    return is_usable(self) && pick_collect(self, slot, wait, out);
}

static bool read_owners(void *self, dio_view_state *view, dio_pixel_box box, dio_pixel_owner *out) {
    return is_usable(self) && view_read_owners(self, (vulkan_view *)view, box, out);
}

static const dio_engine_calls calls = {.view_size = sizeof(vulkan_view),
                                       .destroy = destroy,
                                       .apply = apply,
                                       .draw = draw,
                                       .release_view = release_view,
                                       .wait = finish,
                                       .read = read_picture,
                                       .stats = read_stats,
                                       .request_pick = request_pick,
                                       .collect_pick = collect_pick,
                                       .read_owners = read_owners,
                                       .read_floats = read_picture,
                                       .draw_many = draw_many,
                                       .draw_batch = draw_batch,
                                       .request_pictures = request_pictures,
                                       .collect_pictures = collect_pictures};

renderer *usable_renderer(dio_engine *engine) {
    renderer *self = dio_engine_state(engine, &calls);
    return self && is_usable(self) ? self : NULL;
}

/* NVIDIA's compute-only chips keep a sliver of their raster hardware. No property says so. */
static bool rasterises_slowly(const device *gpu) {
    static const char *const chips[] = {"H100", "H200", "H800", "H20", "B100", "B200", "B300"};
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        if (strstr(gpu->properties.deviceName, chips[i])) return true;
    return false;
}

static void choose_rasteriser(renderer *self, const dio_vulkan_desc *desc) {
    bool wanted = desc->rasterizer == DIO_RASTERIZER_AUTO
                      ? !rasterises_slowly(&self->gpu)
                      : desc->rasterizer == DIO_RASTERIZER_HARDWARE;
    self->hardware_raster = wanted && suits_hardware_raster(&self->gpu.properties.limits);
    /* Lavapipe's rasteriser only pays for its set-up from about 64 pixels across. */
    bool is_cpu = device_is_cpu(&self->gpu);
    uint32_t for_compute = is_cpu ? 64 : 8, for_hardware = is_cpu ? 64 : 32;
    if (desc->large_triangle) for_compute = for_hardware = desc->large_triangle;
    self->large_span = self->hardware_raster ? for_hardware : for_compute;
    self->large_span_in_pages = for_compute;
}

static bool check_desc(dio_engine *engine, const dio_vulkan_desc *desc) {
    if ((unsigned)desc->rasterizer > DIO_RASTERIZER_HARDWARE)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "engine: rasterizer is out of range");
    if ((unsigned)desc->compiling > DIO_COMPILING_BACKGROUND)
        return dio_engine_fail(engine, DIO_ERROR_ARGUMENT, "engine: compiling is out of range");
    return true;
}

dio_engine *dio_vulkan_create_in(const dio_vulkan_host *host, const dio_vulkan_desc *desc) {
    static const dio_vulkan_desc defaults;
    if (!desc) desc = &defaults;
    renderer *self = dio_calloc(1, sizeof *self);
    if (!self && desc->on_error)
        desc->on_error(&(dio_error){DIO_ERROR_MEMORY, "engine: out of memory"}, desc->user);
    dio_engine *engine =
        self ? dio_engine_create(&(dio_engine_desc){&calls, self->gpu.properties.deviceName, self,
                                                    desc->on_error, desc->user})
             : NULL;
    if (!engine) {
        dio_free(self);
        return NULL;
    }
    if (!check_desc(engine, desc) || !device_open(&self->gpu, engine, desc, host) ||
        !queue_open(&self->work, &self->gpu) ||
        !pipelines_open(&self->shaders, &self->work, desc->cache_folder) ||
        !store_open(&self->scene, &self->shaders, desc)) {
        dio_engine_destroy(engine);
        return NULL;
    }
    choose_rasteriser(self, desc);
    /* Lavapipe does most of its compiling when a pipeline first runs, whatever is done before. */
    self->compiles_in_background = desc->compiling == DIO_COMPILING_AUTO
                                       ? !device_is_cpu(&self->gpu)
                                       : desc->compiling == DIO_COMPILING_BACKGROUND;
    self->splits_work = self->compiles_in_background || !device_is_cpu(&self->gpu);
    device_log(&self->gpu, "drawing with %s, large triangles in %s",
               self->gpu.properties.deviceName, self->hardware_raster ? "hardware" : "compute");
    return engine;
}

dio_engine *dio_vulkan_create(const dio_vulkan_desc *desc) {
    return dio_vulkan_create_in(NULL, desc);
}

const char *dio_vulkan_notice(dio_engine *engine) {
    const renderer *self = dio_engine_state(engine, &calls);
    return self && self->gpu.notice[0] ? self->gpu.notice : NULL;
}
