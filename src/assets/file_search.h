/* Finding the files that a model names, when its paths were written on another computer. */
#ifndef DIORAMA_ASSETS_FILE_SEARCH_H
#define DIORAMA_ASSETS_FILE_SEARCH_H

#include "assets/file.h"

/* Reads the file that `name` means to the model at `base`. The name is tried as it is, and then
 * ever shorter endings of it in the model's folder and in a "textures" folder in or beside that.
 * Either kind of slash and any letter case will do. False if there is no such file. */
bool file_search(file_cache *cache, const char *base, const char *name, byte_span *out);

/* What follows the last slash of either kind. */
const char *path_last_name(const char *path);

#endif
