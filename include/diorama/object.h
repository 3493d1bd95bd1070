/* Objects: the nodes of the scene's hierarchy. One that has a mesh is drawn. */
#ifndef DIORAMA_OBJECT_H
#define DIORAMA_OBJECT_H

#include "base.h"

/* Indices fit the 24 bits of an id picture. */
#define DIO_MAX_OBJECTS 16777215u

#define DIO_MAX_WORLDS 1048576u /* besides world 0 */
#define DIO_DEFAULT_LAYER 1u    /* the bit of whatever is given no layers */

/* An object's whole state. A new one is its parent's last child. */
typedef struct dio_object_desc {
    dio_mesh mesh;         /* null: a group that draws nothing itself */
    dio_material material; /* null: a light grey matte */
    dio_object parent;     /* null: the world */
    dio_point position;    /* position, rotation and scale are relative to the parent */
    dio_quat rotation;
    dio_vec3 scale; /* all zero: 1, 1, 1. Negative values mirror */
    bool hidden;
    const char *name; /* optional UTF-8 */
    void *user;       /* the program's own */
    uint32_t world;   /* see dio_object_set_world_index */
    uint32_t layers;  /* see dio_object_set_layers */
} dio_object_desc;

/* One entry per object in each array. A null array leaves that part as it is. */
typedef struct dio_transform_arrays {
    const dio_point *positions;
    const dio_quat *rotations;
    const dio_vec3 *scales; /* zero means zero here */
} dio_transform_arrays;

/* The object lives until it, an ancestor or the scene is destroyed. */
DIO_API dio_object dio_object_create(dio_scene *scene, const dio_object_desc *desc);

/* Destroys the object, its descendants and the lights that they carry. */
DIO_API bool dio_object_destroy(dio_scene *scene, dio_object object);

/* Whether the id names a live object. Never records an error. */
DIO_API bool dio_object_exists(const dio_scene *scene, dio_object object);

/* The live object with this value in an id picture (its id's index), or null. */
DIO_API dio_object dio_object_at(const dio_scene *scene, uint32_t index);

/* Reads the object's present state. The name lasts until it is changed or the object destroyed. */
DIO_API bool dio_object_get(dio_scene *scene, dio_object object, dio_object_desc *out);

/* Metres, in the parent's space. */
DIO_API bool dio_object_set_position(dio_scene *scene, dio_object object, dio_point position);

/* Relative to the parent. */
DIO_API bool dio_object_set_rotation(dio_scene *scene, dio_object object, dio_quat rotation);

/* Along the object's own axes. Zero means zero here, and negative values mirror. */
DIO_API bool dio_object_set_scale(dio_scene *scene, dio_object object, dio_vec3 scale);

/* Null leaves a group that draws nothing itself. */
DIO_API bool dio_object_set_mesh(dio_scene *scene, dio_object object, dio_mesh mesh);

/* For this object alone, not its descendants. Null is a light grey matte. */
DIO_API bool dio_object_set_material(dio_scene *scene, dio_object object, dio_material material);

/* UTF-8, which need not be unique. Null removes the name. */
DIO_API bool dio_object_set_name(dio_scene *scene, dio_object object, const char *name);

/* The pointer stays the program's: only dio_object_get reads it. */
DIO_API bool dio_object_set_user(dio_scene *scene, dio_object object, void *user);

/* Hiding an object hides its descendants and turns off the lights that they carry. */
DIO_API bool dio_object_set_hidden(dio_scene *scene, dio_object object, bool hidden);

/* Worlds let many simulations share one scene. A camera sees its own world and world 0. The
 * object's descendants, lights and billboards go with it. Zero: its parent's, or for a root world
 * 0. */
DIO_API bool dio_object_set_world_index(dio_scene *scene, dio_object object, uint32_t world);

/* A bit for each of 32 layers; a view shows what is on any of its own. The object's descendants
 * and billboards go with it. Zero: its parent's, or for a root DIO_DEFAULT_LAYER. */
DIO_API bool dio_object_set_layers(dio_scene *scene, dio_object object, uint32_t layers);

/* Which transform an object keeps when its parent changes. */
typedef enum dio_keep {
    DIO_KEEP_LOCAL, /* the object jumps to the same offset from its new parent */
    DIO_KEEP_WORLD  /* it stays where it is, as nearly as a transform without shear allows */
} dio_keep;

/* A null parent is the world. Making an object its own ancestor is an error. */
DIO_API bool dio_object_set_parent(dio_scene *scene, dio_object object, dio_object parent,
                                   dio_keep keep);

/* The root of the spawned model that the object is part of; else the object itself. */
DIO_API dio_object dio_object_owner(dio_scene *scene, dio_object object);

/* Children are in the order they were added. Null if there are none. */
DIO_API dio_object dio_object_first_child(dio_scene *scene, dio_object object);

/* The parent's next child; null after the last. */
DIO_API dio_object dio_object_next_sibling(dio_scene *scene, dio_object object);

/* An object of this name at or under `root` (null: anywhere), or null. */
DIO_API dio_object dio_object_find(dio_scene *scene, dio_object root, const char *name);

/* The world transform, up to date without a commit. */
DIO_API bool dio_object_world(dio_scene *scene, dio_object object, dio_affine *out);

/* The world box around the shown meshes of the object and its descendants. */
DIO_API dio_bounds dio_object_bounds(dio_scene *scene, dio_object object);

/* Array calls do all or nothing: one bad entry fails the call, and the error gives its position. */

/* Creates `count` objects like `shared`, each with its own entry of `transforms` (may be null).
 * Their ids go to `out`, unless that is null. */
DIO_API bool dio_object_create_many(dio_scene *scene, size_t count, const dio_object_desc *shared,
                                    const dio_transform_arrays *transforms, dio_object *out);

/* Sets transforms relative to the parents. If an object is named twice, its last entry wins. */
DIO_API bool dio_object_move_many(dio_scene *scene, size_t count, const dio_object *objects,
                                  const dio_transform_arrays *transforms);

/* As dio_object_set_hidden, for each. */
DIO_API bool dio_object_set_hidden_many(dio_scene *scene, size_t count, const dio_object *objects,
                                        bool hidden);

/* As dio_object_set_material, for each. */
DIO_API bool dio_object_set_material_many(dio_scene *scene, size_t count, const dio_object *objects,
                                          dio_material material);

/* As dio_object_set_world_index, with an entry for each. */
DIO_API bool dio_object_set_world_index_many(dio_scene *scene, size_t count,
                                             const dio_object *objects, const uint32_t *worlds);

/* The array may name an object twice, or both an object and its descendant. */
DIO_API bool dio_object_destroy_many(dio_scene *scene, size_t count, const dio_object *objects);

#endif
