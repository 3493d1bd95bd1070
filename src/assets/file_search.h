/* The one rule that finds the files that a model names, and that bounds where they may lie.
 *
 * A name is tried as it is written, and then ever shorter endings of it in the usual folders, since
 * it may have been written on another computer. Either slash and any letter case will do. */
#ifndef DIORAMA_ASSETS_FILE_SEARCH_H
#define DIORAMA_ASSETS_FILE_SEARCH_H

#include "assets/file.h"
#include "assets/folder_index.h"

#include <diorama/assets.h>

/* Traits of a name. */
enum {
    FILE_PLAIN = 0,
    FILE_PICTURE = 1 << 0, /* may also lie in "textures" or "materials" beside the model's folder */
    FILE_URI = 1 << 1      /* is tried with its percent-escapes decoded first, rather than last */
};

/* Folders are real paths with no last slash, so that "/" is the empty string, and "C:/" is "C:".
 * With the program's reader, "/" stands for `base`, and nothing is known of links or letter case.
 */
typedef struct file_search {
    file_cache *cache;
    const dio_load_desc *desc;
    char root[PATH_SIZE];       /* if the descriptor has one */
    char folders[2][PATH_SIZE]; /* the model's and, if it is a symbolic link, its target's */
    size_t folder_count;
    folder_index index;
    byte_span base; /* the slashes, "./" and "../" that start the model's path */
} file_search;

/* Fails if the descriptor's root is no folder. `search` must be zeroed, and the cache and the
 * descriptor must outlast it, as must the path. With no path, the root is the model's folder. */
bool file_search_start(file_search *search, file_cache *cache, const char *model_path,
                       const dio_load_desc *desc, dio_error *error);
void file_search_end(file_search *search);

/* The bytes last as long as the cache. An error starts with the name. Its code is
 * DIO_ERROR_ARGUMENT if the name leads outside the root, whether or not there is a file there. */
bool file_search_read(file_search *search, const char *name, unsigned traits, byte_span *out,
                      dio_error *error);

/* Only tells the descriptor's on_file of it, as reading does too. */
void file_search_report(file_search *search, const char *name, unsigned traits);

/* What follows the last slash of either kind. */
const char *path_last_name(const char *path);

bool file_search_finds(file_search *search, const char *name, unsigned traits);

#endif
