/* A panorama with mipmaps; a smaller one whose levels are prefiltered for rising roughness; and its
 * irradiance. The last two leave out a small sun, which is shaded as a light. */
#ifndef DIORAMA_PANORAMA_PREFILTER_H
#define DIORAMA_PANORAMA_PREFILTER_H

#include "panorama/layout.h"
#include "texture/mipmaps.h"

#include <diorama/light.h>

/* As a sky_sun, and what all the light is in units of. */
typedef struct panorama_light {
    float to_sun[3], sun[3], sun_radius;
    float scale;
} panorama_light;

typedef struct prepared_panorama {
    mip_chain whole, prefiltered; /* in half floats */
    panorama_light light;
    float irradiance[IRRADIANCE_SIZE * IRRADIANCE_SIZE][4];
} prepared_panorama;

/* A blob. Null when memory runs out. */
const prepared_panorama *panorama_prepare(const dio_environment_desc *given);

#endif
