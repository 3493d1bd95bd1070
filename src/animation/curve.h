/* One curve of a clip, sampled by glTF's rules. */
#ifndef DIORAMA_ANIMATION_CURVE_H
#define DIORAMA_ANIMATION_CURVE_H

#include "animation/pose.h"

/* The curve has keys. Outside them it holds the nearest. */
void curve_floats(const clip_view *clip, const dio_packet_curve *curve, float time, size_t count,
                  float *out);
dio_quat curve_rotation(const clip_view *clip, const dio_packet_curve *curve, float time);

/* `share` of the way between two unit rotations, at an even pace along the shorter arc. */
dio_quat rotation_between(dio_quat from, dio_quat to, float share);

#endif
