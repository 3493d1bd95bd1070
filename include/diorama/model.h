/* Models: templates of a hierarchy, spawned any number of times. assets.h loads them from files. */
#ifndef DIORAMA_MODEL_H
#define DIORAMA_MODEL_H

#include "camera.h"
#include "light.h"
#include "object.h"

typedef struct dio_model_node {
    uint32_t parent;  /* 0: the spawned root; else 1 + the position of an earlier node */
    const char *name; /* optional UTF-8 */
    dio_point position;
    dio_quat rotation;
    dio_vec3 scale; /* all zero: 1, 1, 1 */
    bool hidden;
    dio_mesh mesh; /* optional, as is all that follows */
    dio_material material;
    const dio_camera *camera;
    const dio_light_desc *light; /* its parent is ignored */
} dio_model_node;

typedef struct dio_model_desc {
    const char *name; /* optional */
    size_t node_count;
    const dio_model_node *nodes;
    bool owns_parts; /* destroying the model destroys its meshes, materials and their textures */
} dio_model_desc;

typedef struct dio_spawn_desc {
    dio_object parent; /* null: the world */
    dio_point position;
    dio_quat rotation;
    dio_vec3 scale;   /* all zero: 1, 1, 1 */
    const char *name; /* optional */
    void *user;
} dio_spawn_desc;

DIO_API dio_model dio_model_create(dio_scene *scene, const dio_model_desc *desc);

/* Reads the model back. What it points to belongs to the scene and lasts as long as the model. */
DIO_API bool dio_model_get(dio_scene *scene, dio_model model, dio_model_desc *out);

/* The box around the model's shown meshes, in its own space. */
DIO_API dio_bounds dio_model_bounds(dio_scene *scene, dio_model model);

/* Objects already spawned live on. */
DIO_API bool dio_model_destroy(dio_scene *scene, dio_model model);

/* Creates a root object with an object for each node beneath it, and returns the root. A model of
 * one node with no transform becomes just that one object. */
DIO_API dio_object dio_spawn(dio_scene *scene, dio_model model, const dio_spawn_desc *desc);

/* Spawns `count` copies, as dio_objects_create does objects. */
DIO_API bool dio_spawn_many(dio_scene *scene, dio_model model, size_t count,
                            const dio_spawn_desc *shared, const dio_transforms *transforms,
                            dio_object *out);

#endif
