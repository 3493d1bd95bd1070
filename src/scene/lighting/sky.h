/* What surrounds a scene: daylight, a panorama and fog. */
#ifndef DIORAMA_SCENE_LIGHTING_SKY_H
#define DIORAMA_SCENE_LIGHTING_SKY_H

#include "scene/commit/packet_writer.h"

typedef struct sky {
    dio_daylight daylight;
    dio_fog fog;
    dio_environment_desc environment; /* owns its pixels */
    bool environment_changed;
} sky;

void sky_init(sky *self);
void sky_free(sky *self);

/* Fills in the header's daylight, fog and environments. */
void sky_write_header(const sky *self, dio_packet *header);
dio_section environments_write(dio_scene *scene, packet_writer *writer);

#endif
