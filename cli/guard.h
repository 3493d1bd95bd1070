/* Loading a file that may be damaged. Assimp can crash, spin or eat all memory on one, so it is
 * watched while it parses, under limits that follow the file's size. */
#ifndef DIORAMA_CLI_GUARD_H
#define DIORAMA_CLI_GUARD_H

#include <diorama/assets.h>

/* As dio_model_load_with, for every command. If Assimp goes wrong nothing in the process can be
 * trusted, so it ends with one line and status 1. */
dio_model guard_load(dio_scene *scene, const char *path, const dio_load_desc *desc);

/* For a process that must live on: has a second one load the file first, if Assimp is to read it.
 * False with the cause in `error` if that fails. */
bool guard_rehearse(const char *path, dio_error *error);

#endif
