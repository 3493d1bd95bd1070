/* Linked into the tests of the readers: with DIORAMA_SEEDS naming a folder, each small model
 * that they load is kept there as a seed. */
#include "fuzz/target.h"

#include <diorama/assets.h>

#include <libdeflate.h>
#include <stdio.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 8192 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's own names */
dio_model __real_dio_model_load_with(dio_scene *scene, const char *path, const dio_load_desc *desc);
dio_model __wrap_dio_model_load_with(dio_scene *scene, const char *path, const dio_load_desc *desc);
dio_model __wrap_dio_model_load(dio_scene *scene, const char *path);
/* NOLINTEND(bugprone-reserved-identifier) */

static size_t read_small_file(const char *path, char *out) {
    struct stat status;
    bool small =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE;
    FILE *file = small ? fopen(path, "rb") : NULL;
    if (!file) return 0;
    size_t size = fread(out, 1, LARGEST_FILE, file);
    fclose(file);
    return size;
}

static void keep(const char *folder, const char *path) {
    char seed[LARGEST_FILE + sizeof SIDE_FILE_MARK + LARGEST_FILE], name[1024];
    size_t size = read_small_file(path, seed);
    if (size == 0) return;
    size += (size_t)sprintf(seed + size, SIDE_FILE_MARK);
    size += read_small_file(strstr(path, ".obj") ? "quad.mtl" : "model.bin", seed + size);
    snprintf(name, sizeof name, "%s/%08x", folder, libdeflate_crc32(0, seed, size));
    FILE *file = fopen(name, "wb");
    REQUIRE(file && fwrite(seed, size, 1, file) == 1 && fclose(file) == 0);
}

dio_model __wrap_dio_model_load_with(dio_scene *scene, const char *path,
                                     const dio_load_desc *desc) {
    const char *folder = getenv("DIORAMA_SEEDS");
    if (folder && path) keep(folder, path);
    return __real_dio_model_load_with(scene, path, desc);
}

dio_model __wrap_dio_model_load(dio_scene *scene, const char *path) {
    return __wrap_dio_model_load_with(scene, path, NULL);
}
