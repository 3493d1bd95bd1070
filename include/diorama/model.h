/* Models: templates of a hierarchy, spawned any number of times. assets.h loads them from files. */
#ifndef DIORAMA_MODEL_H
#define DIORAMA_MODEL_H

#include "camera.h"
#include "light.h"
#include "object.h"

/* Skins, clips and morph weights make a model a character: see animation.h. */

/* The nodes that bend a mesh. A vertex's `joints` are positions in this list. */
typedef struct dio_skin {
    size_t joint_count;
    const uint32_t *joints;          /* positions of nodes */
    const dio_affine *inverse_binds; /* joint from mesh, for each. Null: no transform */
} dio_skin;

/* What a channel animates. Transforms are relative to the node's parent. */
typedef enum dio_property {
    DIO_PROPERTY_POSITION, /* three floats a value */
    DIO_PROPERTY_ROTATION, /* four */
    DIO_PROPERTY_SCALE,    /* three */
    DIO_PROPERTY_WEIGHTS,  /* one for each morph target of the node's mesh */
    DIO_PROPERTY_WEIGHT,   /* one, for the channel's `target` alone */
    DIO_PROPERTY_VISIBLE,  /* one, which takes the place of `hidden`: under 0.5 hides */
    /* These three have as many floats as the channel's `member`. */
    DIO_PROPERTY_MATERIAL,
    DIO_PROPERTY_LIGHT, /* the node's */
    DIO_PROPERTY_CAMERA /* likewise */
} dio_property;

/* How a channel gets from one key to the next. */
typedef enum dio_interpolation {
    DIO_INTERPOLATION_LINEAR,
    DIO_INTERPOLATION_STEP,
    DIO_INTERPOLATION_CUBIC /* three values a key, as in glTF: in-tangent, value, out-tangent */
} dio_interpolation;

/* The keys of one property of one node or material. In them zero means zero, and a value outside
 * its member's range plays as the nearest within it. */
typedef struct dio_channel {
    uint32_t node; /* its position. Ignored for a material */
    dio_property property;
    dio_interpolation interpolation;
    size_t key_count;
    const float *times;  /* seconds, never falling */
    const float *values; /* for each key in turn */

    /* Of the material's, light's or camera's descriptor, spelled as in C: "intensity", "fov",
     * "clearcoat.factor", "color_map.offset". docs/animation.md lists them. */
    const char *member;
    dio_material material; /* on the parts that have it as their own, rather than as a layer */
    uint32_t target;       /* the position of a morph target */
} dio_channel;

/* It runs from time zero to its last key. */
typedef struct dio_clip {
    const char *name; /* optional */
    size_t channel_count;
    const dio_channel *channels;
    float duration; /* seconds; filled in by dio_model_get */
} dio_clip;

/* One part of a model. Its transform is relative to its parent. */
typedef struct dio_model_node {
    uint32_t parent;  /* 0: the spawned root; else 1 + the position of an earlier node */
    const char *name; /* optional UTF-8 */
    dio_point position;
    dio_quat rotation;
    dio_vec3 scale; /* all zero: 1, 1, 1 */
    bool hidden;    /* with the meshes and lights of its descendants. A joint still bends skins */
    dio_mesh mesh;  /* optional, as is all that follows */
    dio_material material;
    uint32_t skin; /* 0: none; else 1 + its position. Only its joints then move the mesh */
    const float *morph_weights; /* at rest, for each of the mesh's targets. Null: zeros */
    const dio_material *variant_materials; /* for each variant; a null one keeps `material` */
    const dio_camera *camera;
    const dio_light_desc *light; /* its parent is ignored */
    bool zero_scale;             /* 0, 0, 0 in place of `scale`, as for a part that a clip grows */
} dio_model_node;

/* Nodes, skins and clips refer to one another by their positions in these arrays. */
typedef struct dio_model_desc {
    const char *name; /* optional */
    size_t node_count;
    const dio_model_node *nodes;
    size_t skin_count;
    const dio_skin *skins;
    size_t clip_count;
    const dio_clip *clips;
    size_t variant_count; /* named sets of materials, as in KHR_materials_variants */
    const char *const *variants;
    bool owns_parts; /* destroying the model destroys its meshes, materials and their textures */
} dio_model_desc;

/* The root object of a copy. Its transform is relative to its parent. */
typedef struct dio_spawn_desc {
    dio_object parent; /* null: the world */
    dio_point position;
    dio_quat rotation;
    dio_vec3 scale;   /* all zero: 1, 1, 1 */
    const char *name; /* optional */
    void *user;       /* the program's own */
} dio_spawn_desc;

/* Nothing is drawn until the model is spawned. See also dio_model_load. */
DIO_API dio_model dio_model_create(dio_scene *scene, const dio_model_desc *desc);

/* Reads the model back. What it points to belongs to the scene and lasts as long as the model. */
DIO_API bool dio_model_get(dio_scene *scene, dio_model model, dio_model_desc *out);

/* The box around the model's shown meshes, in its own space. */
DIO_API dio_bounds dio_model_bounds(dio_scene *scene, dio_model model);

/* Objects already spawned live on. */
DIO_API bool dio_model_destroy(dio_scene *scene, dio_model model);

/* Creates a root object with an object for each node beneath it, and returns the root. A model of
 * one node with no transform becomes just that one object.
 *
 * In a character, nodes that are animated or in a skin become joints, as do their ancestors. Only
 * what they carry becomes objects, and a character that is one skinned mesh is one object. */
DIO_API dio_object dio_spawn(dio_scene *scene, dio_model model, const dio_spawn_desc *desc);

/* Gives a spawned model the materials of one of its variants, or its own again (null). */
DIO_API bool dio_object_set_variant(dio_scene *scene, dio_object root, const char *variant);

/* Spawns `count` copies, as dio_object_create_many does objects. */
DIO_API bool dio_spawn_many(dio_scene *scene, dio_model model, size_t count,
                            const dio_spawn_desc *shared, const dio_transform_arrays *transforms,
                            dio_object *out);

#endif
