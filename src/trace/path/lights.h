/* The light that the sun and punctual lights send to a point, by KHR_lights_punctual. */
#ifndef DIORAMA_TRACE_PATH_LIGHTS_H
#define DIORAMA_TRACE_PATH_LIGHTS_H

#include "trace/replica.h"

typedef struct incoming_light {
    dio_point to_light;
    double distance;      /* may be infinite */
    dio_point irradiance; /* on a surface that faces it */
    bool no_shadows;
} incoming_light;

incoming_light sun_light(const replica *scene, bool z_up);
incoming_light punctual_light(const replica *scene, const dio_light_desc *light,
                              dio_point position);

#endif
