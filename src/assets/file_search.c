#include "assets/file_search.h"

#include "assets/uri.h"
#include "base/array.h"
#include "base/letter_case.h"

#include <errno.h>
#include <stdio.h>

#define SLASHES "/\\"

enum { MAX_ENDING_DEPTH = 16, MAX_SPELLINGS = 2 };

typedef enum outcome { MISSING, OUTSIDE, FOUND } outcome;

/* One name being looked for. */
typedef struct lookup {
    file_search *search;
    unsigned traits;
    char spellings[MAX_SPELLINGS][PATH_SIZE];
    size_t spelling_count;
    char real_path[PATH_SIZE]; /* of the last place tried */
    bool found_outside;
} lookup;

const char *path_last_name(const char *path) {
    for (const char *slash; (slash = strpbrk(path, SLASHES));) path = slash + 1;
    return path;
}

static void cut_last_name(char *real_path) {
    char *slash = strrchr(real_path + path_volume_length(real_path), '/');
    if (slash) *slash = '\0';
}

static bool resolve_folder(const char *path, char out[PATH_SIZE]) {
    path_status status;
    if (!path_resolve(path, out) || !path_examine(out, &status)) return false;
    if (!status.is_folder) return errno = ENOTDIR, false;
    char *names = out + path_volume_length(out);
    if (strcmp(names, "/") == 0) *names = '\0';
    return true;
}

/* "." and ".." are worked out in the text, as in a URI, so a name cannot probe other folders by
 * passing through them. False if the path grows too long. */
static bool append_names(char path[PATH_SIZE], const char *names) {
    for (size_t size; *(names += strspn(names, SLASHES)); names += size) {
        size = strcspn(names, SLASHES);
        size_t length = strlen(path);
        if (length + 1 + size >= PATH_SIZE) return false;
        if (size == 2 && strncmp(names, "..", size) == 0)
            cut_last_name(path);
        else if (size > 1 || names[0] != '.')
            snprintf(path + length, PATH_SIZE - length, "/%.*s", (int)size, names);
    }
    return true;
}

/* Package stores and download caches are folders of links, whose targets lie together. */
static void find_model_folders(file_search *search, const char *model_path) {
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)path_folder_length(model_path), model_path);
    if (resolve_folder(folder, search->folders[0])) search->folder_count = 1;
    char *target = search->folders[search->folder_count];
    if (!path_resolve(model_path, target)) return;
    cut_last_name(target);
    if (search->folder_count == 0 || path_compare(target, search->folders[0]) != 0)
        search->folder_count++;
}

static size_t base_length(const char *path) {
    size_t length = 0;
    for (size_t dots; (dots = strspn(path + length, ".")) <= 2 && path[length + dots] == '/';)
        length += dots + 1;
    return length;
}

static bool start_with_reader(file_search *search, const char *model_path) {
    const char *root = search->desc->root;
    search->base = (byte_span){(const uint8_t *)model_path, base_length(model_path)};
    search->folder_count = append_names(search->folders[0], model_path);
    cut_last_name(search->folders[0]);
    return !root || append_names(search->root, root);
}

static bool start_on_disk(file_search *search, const char *model_path) {
    const char *root = search->desc->root;
    if (model_path) find_model_folders(search, model_path);
    errno = ENOENT;
    if (root && !(root[0] && resolve_folder(root, search->root))) return false;
    if (root && !model_path)
        memcpy(search->folders[search->folder_count++], search->root, PATH_SIZE);
    return true;
}

bool file_search_start(file_search *search, file_cache *cache, const char *model_path,
                       const dio_load_desc *desc, dio_error *error) {
    search->cache = cache;
    search->desc = desc;
    errno = ENAMETOOLONG;
    if ((cache->read ? start_with_reader : start_on_disk)(search, model_path)) return true;
    return error_set(error, DIO_ERROR_FILE, "--root (dio_load_desc.root) \"%s\" is no folder: %s",
                     desc->root, strerror(errno));
}

void file_search_end(file_search *search) {
    folder_index_free(&search->index);
}

/* What follows the first `length` bytes of `folder` in `path`. Null if it lies elsewhere. */
static const char *part_within(const char *path, const char *folder, size_t length) {
    char start[PATH_SIZE], wanted[PATH_SIZE];
    if (strlen(path) < length || (path[length] && path[length] != '/')) return NULL;
    snprintf(start, sizeof start, "%.*s", (int)length, path);
    snprintf(wanted, sizeof wanted, "%.*s", (int)length, folder);
    return path_compare(start, wanted) == 0 ? path + length : NULL;
}

static bool is_among_pictures_beside(const char *path, const char *folder) {
    const char *rest = folder[path_volume_length(folder)]
                           ? part_within(path, folder, path_folder_length(folder) - 1)
                           : NULL;
    if (!rest || !rest[0]) return false;
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(rest + 1, "/"), rest + 1);
    return same_in_any_case(name, "textures") || same_in_any_case(name, "materials");
}

static bool is_allowed(const lookup *l) {
    const file_search *search = l->search;
    if (search->desc->root && strcmp(search->desc->root, "/") == 0) return true; /* on any drive */
    if (search->desc->root) return part_within(l->real_path, search->root, strlen(search->root));
    for (size_t i = 0; i < search->folder_count; i++) {
        const char *folder = search->folders[i];
        if (part_within(l->real_path, folder, strlen(folder)) ||
            ((l->traits & FILE_PICTURE) && is_among_pictures_beside(l->real_path, folder)))
            return true;
    }
    return false;
}

static void report(const lookup *l) {
    const dio_load_desc *desc = l->search->desc;
    if (desc->on_file) desc->on_file(l->real_path, desc->user);
}

/* Where the path would really be, given that only its first `length` bytes exist. */
static bool resolve_missing(const char *path, size_t length, char out[PATH_SIZE]) {
    char folder[PATH_SIZE + 1];
    snprintf(folder, sizeof folder, "%.*s/", (int)length, path);
    return resolve_folder(folder, out) && append_names(out, path + length);
}

/* The reader is asked only about what is allowed. */
static outcome try_with_reader(lookup *l, const char *path) {
    const file_search *search = l->search;
    memcpy(l->real_path, path, strlen(path) + 1);
    if (!is_allowed(l)) return OUTSIDE;
    size_t size;
    if (snprintf(l->real_path, PATH_SIZE, "%.*s%s", (int)search->base.size, search->base.data,
                 path + 1) >= PATH_SIZE ||
        !search->cache->read(l->real_path, NULL, &size, search->cache->user))
        return MISSING;
    report(l);
    return FOUND;
}

/* A place outside is refused whether or not it exists, so the outcome tells nothing of it. */
static outcome try_place(lookup *l, const char *folder, const char *subfolder, const char *name) {
    char path[PATH_SIZE];
    memcpy(path, folder, strlen(folder) + 1);
    if (!append_names(path, subfolder) || !append_names(path, name) || !path[0]) return MISSING;
    if (l->search->cache->read) return try_with_reader(l, path);
    if (l->search->folder_count == 0 && !l->search->desc->root) return OUTSIDE;
    size_t matched = folder_index_match(&l->search->index, path);
    bool exists = !path[matched];
    if (!(exists ? path_resolve(path, l->real_path) : resolve_missing(path, matched, l->real_path)))
        return OUTSIDE;
    if (exists) report(l);
    l->found_outside |= exists && !is_allowed(l);
    if (!is_allowed(l)) return OUTSIDE;
    return exists ? FOUND : MISSING;
}

static const char *skip_file_scheme(const char *name) {
    char scheme[sizeof "file:"] = "";
    if (uri_scheme_length(name) == sizeof scheme - 1) memcpy(scheme, name, sizeof scheme - 1);
    if (!same_in_any_case(scheme, "file:")) return name;
    name += strlen(scheme);
    if (strncmp(name, "//localhost/", strlen("//localhost/")) == 0)
        return name + strlen("//localhost");
    return strncmp(name, "//", 2) == 0 ? name + 2 : name;
}

static bool is_remote(const char *name) {
    if (skip_file_scheme(name) != name) return false;
    return strspn(name + uri_scheme_length(name), SLASHES) > 1;
}

/* As in C:/a, or /C:/a in a URI. Zero where the system has no drives. */
static size_t drive_length(const char *name) {
    size_t slashes = strspn(name, SLASHES), drive = path_volume_length(name + slashes);
    return drive > 0 ? slashes + drive : 0;
}

/* With no drive, it is on the model's. */
static outcome try_absolute(lookup *l, const char *name) {
    size_t length = drive_length(name);
    const char *on = length > 0 ? name + strspn(name, SLASHES) : l->search->folders[0];
    char volume[PATH_SIZE];
    snprintf(volume, sizeof volume, "%.*s", (int)path_volume_length(on), on);
    return l->search->cache->read ? try_place(l, "", "", name)
                                  : try_place(l, volume, "", name + length);
}

static outcome try_as_written(lookup *l, const char *name) {
    if (is_remote(name)) return MISSING;
    name = skip_file_scheme(name);
    if (strspn(name, SLASHES) > 0 || drive_length(name) > 0) return try_absolute(l, name);
    outcome best = MISSING;
    for (size_t i = 0; i < l->search->folder_count && best != FOUND; i++) {
        outcome tried = try_place(l, l->search->folders[i], "", name);
        if (i == 0 || tried == FOUND) best = tried;
    }
    return best;
}

static bool try_ending(lookup *l, const char *ending) {
    static const char *const picture_folders[] = {"textures",           "materials",
                                                  "materials/textures", "../textures",
                                                  "../materials",       "../materials/textures"};
    const file_search *search = l->search;
    for (size_t i = 0; i < search->folder_count; i++) {
        if (try_place(l, search->folders[i], "", ending) == FOUND) return true;
        for (size_t k = 0; k < COUNT_OF(picture_folders); k++)
            if (try_place(l, search->folders[i], picture_folders[k], ending) == FOUND) return true;
    }
    return search->desc->root && try_place(l, search->root, "", ending) == FOUND;
}

/* The longest first, since many folders hold a "diffuse.png". */
static bool try_endings(lookup *l, const char *name) {
    const char *endings[MAX_ENDING_DEPTH];
    size_t count = 0;
    for (name = skip_file_scheme(name); *(name += strspn(name, SLASHES));
         name += strcspn(name, SLASHES))
        endings[count++ % MAX_ENDING_DEPTH] = name;
    for (size_t i = count - MIN(count, MAX_ENDING_DEPTH); i < count; i++)
        if (try_ending(l, endings[i % MAX_ENDING_DEPTH])) return true;
    return false;
}

/* Exporters both escape plain paths and fail to escape URIs. */
static void spell(lookup *l, const char *name) {
    char decoded[PATH_SIZE];
    size_t length = uri_unescape(name, decoded);
    decoded[length] = '\0';
    l->spelling_count = length < strlen(name) && length == strlen(decoded) ? 2 : 1;
    size_t plain = l->spelling_count == 2 && (l->traits & FILE_URI);
    memcpy(l->spellings[plain], name, strlen(name) + 1);
    memcpy(l->spellings[1 - plain], decoded, length + 1);
}

static bool is_absolute(const char *name) {
    return strspn(name, SLASHES) > 0 || uri_scheme_length(name) > 0;
}

static outcome find(lookup *l, const char *name) {
    if (strlen(name) >= PATH_SIZE) return MISSING;
    spell(l, name);
    outcome best = MISSING;
    for (size_t i = 0; i < l->spelling_count && best != FOUND; i++) {
        outcome tried = try_as_written(l, l->spellings[i]);
        best = MAX(best, tried);
    }
    /* The very file that a relative name means must not give way to another of its name. */
    if (best == OUTSIDE && l->found_outside && !is_absolute(name)) return OUTSIDE;
    for (size_t i = 0; i < l->spelling_count && best != FOUND; i++)
        if (try_endings(l, l->spellings[i])) best = FOUND;
    return best;
}

static bool fail_to_find(const lookup *l, const char *name, outcome result, dio_error *error) {
    if (l->search->index.out_of_memory) return error_no_memory(error);
    if (result == OUTSIDE)
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "leads outside %s; --root (dio_load_desc.root) says where the model's "
                         "files may lie",
                         l->search->desc->root ? l->search->desc->root : "the model's folder");
    if (is_remote(name))
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "network and other absolute URIs are not followed; "
                         "put the file beside the model");
    return error_set(error, DIO_ERROR_FILE, "cannot be found");
}

bool file_search_read(file_search *search, const char *name, unsigned traits, byte_span *out,
                      dio_error *error) {
    lookup l = {search, traits};
    outcome result = find(&l, name);
    bool read = result == FOUND ? file_read_real(search->cache, l.real_path, out, error)
                                : fail_to_find(&l, name, result, error);
    return read || error_prefix(error, name);
}

bool file_search_finds(file_search *search, const char *name, unsigned traits) {
    return find(&(lookup){search, traits}, name) == FOUND;
}

void file_search_report(file_search *search, const char *name, unsigned traits) {
    if (search->desc->on_file) find(&(lookup){search, traits}, name);
}
