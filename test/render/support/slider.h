/* The simplest skinned thing. */
#ifndef DIORAMA_TEST_SLIDER_H
#define DIORAMA_TEST_SLIDER_H

#include "props.h"

/* A swatch whose one joint carries it by `travel` in the second for which its clip plays. */
dio_object add_slider(dio_scene *scene, dio_material_desc material, dio_vec3 travel);

#endif
