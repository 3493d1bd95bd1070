/* Drawing a scene to files: the picture, ids and depth, once or as a turntable. */
#ifndef DIORAMA_CLI_STILL_H
#define DIORAMA_CLI_STILL_H

#include "options.h"
#include "renderer.h"

/* The view that the options ask for, with a still's defaults. */
dio_view_desc still_view(const options *given);

/* Fails now if one of the files could not be written later. */
bool still_check_outputs(const options *given);

/* Waits for the renderer to start, then draws and saves. `preset` is as in shot_compose. */
bool still_save(renderer *r, dio_scene *scene, const dio_camera *preset, const options *given);

#endif
