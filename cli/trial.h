/* Loading a file that may be hostile. Assimp can crash, spin or eat all memory on a damaged one, so
 * what is not glTF is first parsed by a second process, under limits that follow its size. */
#ifndef DIORAMA_CLI_TRIAL_H
#define DIORAMA_CLI_TRIAL_H

#include <diorama/assets.h>

/* As dio_model_load_with. Every command loads its models with this. */
dio_model load_after_trial(dio_scene *scene, const char *path, const dio_load_desc *desc);

/* The second process is this program, started with this argument and the path. */
#define TRIAL_ARGUMENT "--trial-load"
_Noreturn void run_trial(const char *path);

#endif
