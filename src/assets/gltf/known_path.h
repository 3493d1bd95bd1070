/* The properties that KHR_animation_pointer can name. Lists of them end with a null path. */
#ifndef DIORAMA_ASSETS_GLTF_KNOWN_PATH_H
#define DIORAMA_ASSETS_GLTF_KNOWN_PATH_H

#include <diorama/model.h>

/* How the file's values become the model's. */
typedef enum key_form {
    KEYS_AS_THEY_ARE,
    KEYS_OF_FLAG,       /* all but zero are 1 */
    KEYS_OF_HALF_SIZE,  /* doubled */
    KEYS_OF_GLOSSINESS, /* taken from 1 */
    /* The model's emission holds the strength at rest, so the factor is multiplied by that, and
     * the strength is divided by it. */
    KEYS_OF_EMISSION,
    KEYS_OF_STRENGTH
} key_form;

/* A mutable property of glTF's object model, by its path within its owner. */
typedef struct known_path {
    const char *path;
    size_t width; /* zero: the picture does not depend on it */
    const char *member;
    key_form keys;
    dio_property property; /* unless it has a member */
} known_path;

/* The starts of paths in a material. */
#define METAL_ROUGH "pbrMetallicRoughness/"
#define IN(extension) "extensions/KHR_materials_" #extension "/"

#endif
