#include "trial.h"

#include "system.h"
#include "values.h"

#include <diorama/scene.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BASE_SECONDS = 5, BYTES_PER_SECOND = 1 << 19, BASE_BYTES = 1 << 30, BYTES_PER_BYTE = 200 };

static uint64_t bytes_for(const char *path) {
    return BASE_BYTES + BYTES_PER_BYTE * file_size(path);
}

static unsigned seconds_for(const char *path) {
    return BASE_SECONDS + (unsigned)(file_size(path) / BYTES_PER_SECOND);
}

_Noreturn static void give_verdict(const dio_error *verdict) {
    fwrite(verdict, sizeof *verdict, 1, stdout);
    _Exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void on_error(const dio_error *error, void *user) {
    *(dio_error *)user = *error;
}

/* Progress starts once Assimp's part is over. */
static void on_progress(const char *stage, size_t done, size_t total, void *user) {
    (void)stage, (void)done, (void)total, (void)user;
    give_verdict(&(dio_error){DIO_OK});
}

void run_trial(const char *path) {
    limit_this_process(seconds_for(path), bytes_for(path));
    dio_error verdict = {DIO_ERROR_MEMORY, "out of memory"};
    dio_scene *scene = dio_scene_create(&(dio_scene_desc){on_error, &verdict});
    dio_load_desc how = {.on_progress = on_progress};
    if (scene && !dio_is_null(dio_model_load_with(scene, path, &how))) verdict.code = DIO_OK;
    give_verdict(&verdict);
}

static bool passes_trial(dio_scene *scene, const char *path) {
    dio_error verdict;
    switch (ask_second_process(TRIAL_ARGUMENT, path, &verdict, sizeof verdict)) {
    case PROCESS_ANSWERED: break;
    case PROCESS_NOT_STARTED:
        return dio_scene_fail(scene, DIO_ERROR_FILE, "%s: cannot start a process to check it: %s",
                              path, strerror(errno));
    case PROCESS_OUT_OF_TIME:
        return dio_scene_fail(scene, DIO_ERROR_FORMAT,
                              "%s: is damaged: Assimp had not finished with it after %u seconds",
                              path, seconds_for(path));
    case PROCESS_CRASHED:
        return dio_scene_fail(scene, DIO_ERROR_FORMAT, "%s: is damaged: it crashes Assimp", path);
    }
    if (verdict.code != DIO_OK && strstr(verdict.message, "std::bad_alloc"))
        return dio_scene_fail(scene, DIO_ERROR_LIMIT,
                              "%s: is damaged: Assimp wants more than %u MiB of memory for it",
                              path, (unsigned)(bytes_for(path) >> 20));
    return verdict.code == DIO_OK || dio_scene_fail(scene, verdict.code, "%s", verdict.message);
}

dio_model load_after_trial(dio_scene *scene, const char *path, const dio_load_desc *desc) {
    const char *extension = path_extension(path);
    bool is_gltf = strcasecmp(extension, ".gltf") == 0 || strcasecmp(extension, ".glb") == 0;
    if (!is_gltf && file_size(path) > 0 && !passes_trial(scene, path)) return (dio_model){0};
    return dio_model_load_with(scene, path, desc);
}
