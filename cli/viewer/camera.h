/* Where the viewer looks from. */
#ifndef DIORAMA_CLI_VIEWER_CAMERA_H
#define DIORAMA_CLI_VIEWER_CAMERA_H

#include "viewer/viewer.h"

void camera_find_home(viewer *v, const options *given);
void camera_resize(viewer *v, uint32_t width, uint32_t height);
void camera_go_home(viewer *v);
void camera_orbit(viewer *v, dio_point pivot, dio_vec2 pixels);
void camera_frame_selection(viewer *v);
void camera_look_from(viewer *v, dio_side side);
void camera_toggle_projection(viewer *v);
void camera_moved(viewer *v); /* call it after any other change to the viewport's camera */
dio_camera camera_to_draw(const viewer *v);
dio_grid_style camera_grid(const viewer *v);

#endif
