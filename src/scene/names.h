/* Choosing by name from a list, in which any name may be null. */
#ifndef DIORAMA_SCENE_NAMES_H
#define DIORAMA_SCENE_NAMES_H

#include "scene/validate.h"

/* The position of the first with the name, or `count`. */
size_t find_name(const char *const *names, size_t count, const char *name);

/* Errors for a `kind` of thing, such as "clip", that list what there is. */
void record_unknown_name(const subject *about, const char *kind, const char *name,
                         const char *const *names, size_t count);
void record_unknown_number(const subject *about, const char *kind, size_t number,
                           const char *const *names, size_t count);

#endif
