/* A draw as a capture holds it: field after field with no padding, so that the structs of views and
 * cameras are free to change. */
#ifndef DIORAMA_CAPTURE_DRAWS_H
#define DIORAMA_CAPTURE_DRAWS_H

#include <diorama/capture.h>

/* Writes at most sizeof(dio_replay_frame) bytes, and returns how many. The time is left out. */
size_t draw_encode(const dio_replay_frame *frame, char *bytes);

/* Fields that the capture is too old to have are zero. */
bool draw_decode(const char *bytes, size_t size, dio_replay_frame *out, dio_error *error);

#endif
