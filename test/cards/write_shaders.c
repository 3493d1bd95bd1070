/* Writes every shader as a driver would get it, for a validator to read:
 *     write_shaders FOLDER
 * Each comes with no features, with all of them, and with two seeded halves of them. */
#include "system/save.h"
#include "vulkan/gpu/compiler.h"

#include <diorama/memory.h>

#include <inttypes.h>
#include <stdio.h>

static bool write_shader(const char *folder, const shader *build, feature_set features) {
    char path[PATH_SIZE];
    word_array code = {0};
    snprintf(path, sizeof path, "%s/%s-%" PRIx64 ".spv", folder, build->name, features);
    save_target target;
    bool is_written =
        compiler_prepare_code(build, (program){build, features}, &code) &&
        save_find_target(path, &target) &&
        save_write(&target, (const uint8_t *)code.items, code.count * sizeof *code.items);
    if (!is_written) perror(path);
    dio_free(code.items);
    return is_written;
}

int main(int count, char **arguments) {
    if (count != 2) return fprintf(stderr, "usage: write_shaders FOLDER\n"), 2;
    feature_set some = 1;
    for (const program *each = all_programs; each->first; each++) {
        some = some * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        const feature_set sets[] = {NO_FEATURES, ~NO_FEATURES, some, ~some};
        for (size_t i = 0; i < COUNT_OF(sets); i++)
            if (!write_shader(arguments[1], each->first, sets[i]) ||
                (each->fragment && !write_shader(arguments[1], each->fragment, sets[i])))
                return 1;
    }
    return 0;
}
