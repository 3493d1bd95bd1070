/* A workload that is many objects of one mesh and one plain material, as Ogre-Next is given it. */
#ifndef DIORAMA_BENCH_OGRE_PROPS_H
#define DIORAMA_BENCH_OGRE_PROPS_H

#include "lod_chain.h"

struct workload_scene;

/* Of one object, in the world. */
typedef struct prop_place {
    dio_vec3 position;
    dio_quat rotation;
} prop_place;

typedef struct prop_set {
    dio_scene *scene;
    dio_material_desc material;
    lod_chain chain;
    uint32_t count;
    prop_place *places;
    bool moving;
} prop_set;

/* Each says why it fails. Free the set either way. */
DIO_LINKAGE bool props_copy(prop_set *out, const struct workload_scene *world, bool simplify);
DIO_LINKAGE bool props_copy_places(prop_set *props);

DIO_LINKAGE void props_free(prop_set *props);

#endif
