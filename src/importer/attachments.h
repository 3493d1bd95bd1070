/* Cameras and lights. Both face along their node's -Z. Lengths are in the file's units. */
#ifndef DIORAMA_IMPORTER_ATTACHMENTS_H
#define DIORAMA_IMPORTER_ATTACHMENTS_H

#include "importer/nodes.h"

typedef struct camera {
    bool is_orthographic;
    double half_height; /* of what it sees: in perspective, at a distance of 1 */
    double near_clip, far_clip;
} camera;

/* At a distance d, a white matte surface that faces a classic light shows as
 * strength / (falloff[0] + falloff[1] d + falloff[2] d²). */
typedef struct light {
    dio_light_type type;
    double color[3], strength, falloff[3];
    bool is_in_watts;                /* as in Blender: the strength is its power, or a sun's lux */
    double inner_angle, outer_angle; /* of a spot's whole cone, in degrees */
} light;

/* Adds it to the draft, and returns its number. */
json camera_describe(import *im, camera lens);

/* The bounds of what the lights shine on. Empty if there are no lights. */
dio_bounds light_subject(const import *im);

/* Adds a node's light to the draft, and returns its number. */
json light_describe(import *im, const node *holder, dio_bounds subject);

#endif
