/* The engine that a command draws with. It starts on a thread of its own, so that the command can
 * load or build its scene meanwhile. */
#ifndef DIORAMA_CLI_DRAWING_RENDERER_H
#define DIORAMA_CLI_DRAWING_RENDERER_H

#include "options/options.h"

#include <pthread.h>

/* Must stay at one address from start to stop. */
typedef struct renderer {
    dio_engine *engine; /* set once renderer_wait has succeeded */
    dio_vulkan_desc desc;
    engine_kind kind;
    const char *capture_path; /* optional. Set it before renderer_wait */
    struct recording *recording;
    dio_error first_error;
    pthread_t thread;
    bool starting;
} renderer;

/* The first is for frames in real time, and is always Vulkan. The second is for stills, and
 * follows --engine and --capture. */
void renderer_start(renderer *r, const dio_vulkan_desc *desc);
void renderer_start_as_given(renderer *r, const options *given);

bool renderer_wait(renderer *r);
void renderer_stop(renderer *r);

/* Passes on what the engine has to say about its device, unless that has been said already. */
void renderer_note_device(const renderer *r);

/* Whether engine calls that returned `succeeded` went well, with no finding of the validation
 * layers either. If not, it fails with the engine's first error. */
bool renderer_check(const renderer *r, bool succeeded);

/* Commits the scene and gives the engine the packet. A capture gets it too, as it does draws. */
bool renderer_apply(const renderer *r, dio_scene *scene, double time);

/* Draws, and waits for the picture. */
bool renderer_draw(const renderer *r, dio_view view, const dio_camera *camera);

/* Whether the engine draws on the CPU. */
bool renderer_is_software(const renderer *r);

#endif
