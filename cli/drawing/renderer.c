#include "drawing/renderer.h"

#include "support/console.h"
#include "support/interrupts.h"

#include <diorama/capture.h>
#include <diorama/packet.h>
#include <diorama/scene.h>
#include <diorama/trace.h>

#include <stdlib.h>
#include <string.h>

enum { RECORDED_VIEWS = 8 };

typedef struct twin_view {
    dio_view live, recorded;
} twin_view;

typedef struct recording {
    dio_engine *engine;
    twin_view views[RECORDED_VIEWS];
} recording;

static void keep_first_error(const dio_error *error, void *user) {
    renderer *r = user;
    if (r->first_error.code == DIO_OK) r->first_error = *error;
}

static void *create_engine(void *argument) {
    renderer *r = argument;
    r->engine =
        r->kind == ENGINE_VULKAN
            ? dio_vulkan_create(&r->desc)
            : dio_trace_create(&(dio_trace_desc){keep_first_error, r, r->kind == ENGINE_PATH});
    return NULL;
}

static void start(renderer *r) {
    r->desc.on_error = keep_first_error;
    r->desc.user = r;
    r->starting = pthread_create(&r->thread, NULL, create_engine, r) == 0;
    if (!r->starting) create_engine(r);
}

void renderer_start(renderer *r, const dio_vulkan_desc *desc) {
    *r = (renderer){.desc = *desc};
    start(r);
}

void renderer_start_as_given(renderer *r, const options *given) {
    *r = (renderer){
        .desc = given->engine, .kind = given->engine_kind, .capture_path = given->capture};
    r->desc.compiling = DIO_COMPILING_WAIT; /* so that any range of frames gives the same bits */
    r->desc.upload_budget = SIZE_MAX;
    start(r);
}

static bool start_recording(renderer *r) {
    r->recording = calloc(1, sizeof *r->recording);
    if (!r->recording) return fail_for_memory();
    r->recording->engine = dio_capture_create(
        &(dio_capture_desc){r->capture_path, keep_first_error, r, .discard_if_empty = true});
    return renderer_check(r, r->recording->engine != NULL);
}

static bool record_draw(const renderer *r, dio_view view, const dio_camera *camera) {
    dio_engine *capture = r->recording->engine;
    twin_view *twin = &r->recording->views[view.index % RECORDED_VIEWS];
    dio_view_desc desc;
    if (!dio_view_get(r->engine, view, &desc)) return false;
    if (!dio_is_same(twin->live, view)) {
        if (!dio_is_null(twin->recorded)) dio_view_destroy(capture, twin->recorded);
        *twin = (twin_view){view, dio_view_create(capture, &desc)};
    }
    interrupts_hold();
    bool recorded = dio_view_update(capture, twin->recorded, &desc) &&
                    dio_view_draw(capture, twin->recorded, camera);
    interrupts_release();
    return recorded;
}

static void finish_starting(renderer *r) {
    if (r->starting) pthread_join(r->thread, NULL);
    r->starting = false;
}

void renderer_note_device(const renderer *r) {
    static char said[sizeof(dio_error)]; /* a benchmark starts many engines */
    const char *notice = r->kind == ENGINE_VULKAN ? dio_vulkan_notice(r->engine) : NULL;
    if (!notice || strcmp(notice, said) == 0) return;
    snprintf(said, sizeof said, "%s", notice);
    note("%s; see 'diorama help devices'", notice);
}

bool renderer_wait(renderer *r) {
    progress("Starting the engine", 0, 0);
    finish_starting(r);
    renderer_note_device(r);
    return renderer_check(r, r->engine != NULL) &&
           (!r->capture_path || r->recording || start_recording(r));
}

void renderer_stop(renderer *r) {
    finish_starting(r);
    dio_engine_destroy(r->engine);
    r->engine = NULL;
    if (r->recording) dio_engine_destroy(r->recording->engine);
    free(r->recording);
    r->recording = NULL;
}

bool renderer_check(const renderer *r, bool succeeded) {
    return (succeeded && r->first_error.code == DIO_OK) || fail("%s", r->first_error.message);
}

bool renderer_apply(const renderer *r, dio_scene *scene, double time) {
    const dio_packet *packet = dio_scene_commit(scene, time);
    if (!packet) return fail("%s", dio_scene_error(scene));
    if (packet->first_commit) {
        dio_engine_leave_scene(r->engine);
        if (r->recording) dio_engine_leave_scene(r->recording->engine);
    }
    bool recorded = !r->recording || dio_engine_apply(r->recording->engine, packet);
    return renderer_check(r, recorded && dio_engine_apply(r->engine, packet));
}

/* The capture comes first, so that it holds the frame that a driver crashes on. */
bool renderer_draw(const renderer *r, dio_view view, const dio_camera *camera) {
    bool recorded = !r->recording || record_draw(r, view, camera);
    return renderer_check(r, recorded && dio_view_draw(r->engine, view, camera) &&
                                 dio_view_wait(r->engine, view));
}

bool renderer_is_software(const renderer *r) {
    const char *device = dio_engine_device(r->engine);
    return r->kind != ENGINE_VULKAN || strstr(device, "llvmpipe") || strstr(device, "SwiftShader");
}
