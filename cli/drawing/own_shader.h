/* --shader: the user's own, on every material of the loaded files and on the view. */
#ifndef DIORAMA_CLI_DRAWING_OWN_SHADER_H
#define DIORAMA_CLI_DRAWING_OWN_SHADER_H

#include "drawing/files.h"

#include <diorama/shader.h>

/* Makes the files' shader from the source, or replaces its code. A failure leaves it as it was, and
 * the cause in `error`. */
bool own_shader_load(files *loaded, const char *path, dio_error *error);

/* All zero for a null shader. */
dio_shader_info own_shader_info(dio_scene *scene, dio_shader shader);

#endif
