#include "assets/file_search.h"

#include "base/array.h"

#include <stdio.h>

#define SLASHES "/\\"

const char *path_last_name(const char *path) {
    for (const char *slash; (slash = strpbrk(path, SLASHES));) path = slash + 1;
    return path;
}

static bool read_in_any_case(file_cache *cache, const char *base, const char *folder,
                             const char *name, byte_span *out) {
    char path[FILENAME_MAX];
    int start = (int)path_folder_length(base);
    if (snprintf(path, sizeof path, "%.*s%s%s", start, base, folder, name) >= FILENAME_MAX)
        return false;
    for (char *slash = path + start; (slash = strpbrk(slash, SLASHES)); *slash++ = '/') {
        *slash = '\0';
        if (path[0] && !path_match_case(path)) return false;
    }
    return path_match_case(path) && file_read(cache, path, out, NULL);
}

bool file_search(file_cache *cache, const char *base, const char *name, byte_span *out) {
    static const char *const folders[] = {"", "textures/", "../textures/"};
    if (name[0] == '/' && file_read(cache, name, out, NULL)) return true;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        for (const char *ending = name; *ending; ending += strcspn(ending, SLASHES)) {
            ending += strspn(ending, SLASHES);
            if (read_in_any_case(cache, base, folders[i], ending, out)) return true;
        }
    }
    return false;
}
