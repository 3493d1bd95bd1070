#include "renderer.h"

#include "console.h"

#include <diorama/scene.h>

#include <string.h>

static void keep_first_error(const dio_error *error, void *user) {
    renderer *r = user;
    if (r->first_error.code == DIO_OK) r->first_error = *error;
}

static void *create_engine(void *argument) {
    renderer *r = argument;
    r->engine = dio_vulkan_create(&r->desc);
    return NULL;
}

void renderer_start(renderer *r, const dio_vulkan_desc *desc) {
    *r = (renderer){.desc = *desc};
    r->desc.on_error = keep_first_error;
    r->desc.user = r;
    r->starting = pthread_create(&r->thread, NULL, create_engine, r) == 0;
    if (!r->starting) create_engine(r);
}

static void finish_starting(renderer *r) {
    if (r->starting) pthread_join(r->thread, NULL);
    r->starting = false;
}

bool renderer_wait(renderer *r) {
    progress("Starting Vulkan", 0, 0);
    finish_starting(r);
    return renderer_check(r, r->engine != NULL);
}

void renderer_stop(renderer *r) {
    finish_starting(r);
    dio_engine_destroy(r->engine);
    r->engine = NULL;
}

bool renderer_check(const renderer *r, bool succeeded) {
    return (succeeded && r->first_error.code == DIO_OK) || fail("%s", r->first_error.message);
}

bool renderer_apply(const renderer *r, dio_scene *scene, double time) {
    const dio_packet *packet = dio_scene_commit(scene, time);
    if (!packet) return fail("%s", dio_scene_error(scene));
    return renderer_check(r, dio_engine_apply(r->engine, packet));
}

bool renderer_draw(const renderer *r, dio_view view, const dio_camera *camera) {
    return renderer_check(r,
                          dio_view_draw(r->engine, view, camera) && dio_view_wait(r->engine, view));
}

bool renderer_is_software(const renderer *r) {
    const char *device = dio_engine_device(r->engine);
    return strstr(device, "llvmpipe") || strstr(device, "SwiftShader");
}
