/* Seeded scenes that mix every kind of mesh, material and transform within 8 m of the origin. */
#ifndef DIORAMA_TEST_RANDOM_SCENE_H
#define DIORAMA_TEST_RANDOM_SCENE_H

#include "props.h"

enum { KIT_MESHES = 8, KIT_MATERIALS = 6, KIT_GROUPS = 4 };

/* What random objects are made from. The last material is a cut-out, the rest are opaque. The first
 * group is the parent of the light and of the other groups, which shear or mirror their children.
 */
typedef struct kit {
    dio_mesh meshes[KIT_MESHES];
    dio_texture checks;
    dio_material materials[KIT_MATERIALS];
    dio_object groups[KIT_GROUPS];
    dio_light light;
} kit;

kit make_kit(rig *r, uint64_t seed);

/* Updates the kit in place to be what make_kit gives for this seed. */
void restyle_kit(rig *r, const kit *k, uint64_t seed);

/* An object, in terms of any kit. */
typedef struct recipe {
    uint32_t mesh, material, group;
    dio_point position;
    dio_quat rotation;
    dio_vec3 scale;
    bool hidden;
} recipe;

recipe random_recipe(uint64_t *seed);

/* The object's name is `number`. */
dio_object add_recipe(rig *r, const kit *k, const recipe *made, size_t number);

/* A kit and `count` objects. */
kit add_random_scene(rig *r, uint64_t seed, size_t count);

/* Among the objects or outside them, looking in; one in three is orthographic. */
dio_camera random_camera(uint64_t *seed);

#endif
