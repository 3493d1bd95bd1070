/* What surrounds a scene: daylight, a panorama and fog. */
#ifndef DIORAMA_SCENE_SKY_H
#define DIORAMA_SCENE_SKY_H

#include "scene/packet_writer.h"

typedef struct sky {
    dio_daylight daylight;
    dio_fog fog;
    dio_environment_desc environment; /* owns its pixels */
    bool environment_changed;
} sky;

void sky_init(sky *self);
void sky_free(sky *self);

/* Fills in the header's daylight, fog and environments. */
void sky_write(const sky *self, packet_writer *writer, dio_packet *header);

#endif
