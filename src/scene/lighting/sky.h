/* What surrounds a scene: daylight, a panorama and fog. */
#ifndef DIORAMA_SCENE_LIGHTING_SKY_H
#define DIORAMA_SCENE_LIGHTING_SKY_H

#include "scene/commit/packet_writer.h"

typedef struct sky {
    dio_daylight daylight;
    dio_fog fog;
    dio_environment_desc environment; /* its pixels are a blob */
    const void *prepared;             /* a blob. With one, packets borrow the environment */
    bool environment_changed;
} sky;

void sky_init(sky *self);
void sky_free(sky *self);

/* Takes over the blobs. */
void sky_replace_environment(sky *self, dio_environment_desc environment, const void *prepared);

/* Fills in the header's daylight, fog and environments. */
void sky_write_header(const sky *self, dio_packet *header);
dio_section environments_write(dio_scene *scene, packet_writer *writer);

#endif
