#include "assets/exr/exr.h"
#include "assets/file.h"
#include "assets/image.h"

#include <diorama/memory.h>
#include <diorama/scene.h>

bool dio_scene_load_environment(dio_scene *scene, const char *path) {
    if (!path) return dio_scene_fail(scene, DIO_ERROR_ARGUMENT, "loading a panorama needs a path");
    file_cache cache = {0};
    byte_span file;
    dio_environment_desc panorama;
    dio_error error;
    bool read = file_read(&cache, path, &file, &error);
    bool is_exr = read && span_starts_with(file, EXR_SIGNATURE);
    bool decoded = read && (is_exr ? exr_read_panorama(file, &panorama, &error)
                                   : image_load_panorama(file, &panorama, &error));
    file_cache_free(&cache);
    if (!decoded) return dio_scene_fail(scene, error.code, "%s: %s", path, error.message);
    bool set = dio_scene_set_environment(scene, &panorama);
    if (is_exr)
        dio_free((void *)panorama.pixels);
    else
        image_free_panorama(&panorama);
    return set;
}
