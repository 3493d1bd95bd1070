/* The bytes that a URI stands for: its own data, or a local file. Never the network. */
#ifndef DIORAMA_ASSETS_URI_H
#define DIORAMA_ASSETS_URI_H

#include "assets/file.h"

/* Relative URIs start from the folder of the file `base`. The bytes last as long as the cache.
 * An error names the URI. */
bool uri_read(file_cache *cache, const char *base, const char *uri, byte_span *out,
              dio_error *error);

bool uri_is_data(const char *uri);

#endif
