/* Making the pictures that glTF's materials need from those that other formats have. */
#ifndef DIORAMA_ASSETS_IMAGE_RECIPE_H
#define DIORAMA_ASSETS_IMAGE_RECIPE_H

#include <diorama/assets.h>
#include <diorama/material.h>

enum { MAX_RECIPE_INPUTS = 2 };

typedef enum image_channel {
    CHANNEL_USUAL, /* luminance; for opacity, alpha if the picture has any */
    CHANNEL_RED,
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_ALPHA,
    CHANNEL_LUMINANCE
} image_channel;

/* What an input gives to the result. What no input gives is white. */
typedef enum input_role {
    INPUT_NONE,
    INPUT_COLOR,     /* red, green and blue */
    INPUT_OPACITY,   /* alpha */
    INPUT_ROUGHNESS, /* green */
    INPUT_METALLIC,  /* blue */
    INPUT_NORMALS,   /* these two make a normal map, and mix only with each other */
    INPUT_BUMPS      /* heights, unless its pixels are those of a normal map */
} input_role;

/* Maps u, v to m[0] . (u, v, 1), m[1] . (u, v, 1). */
typedef struct uv_matrix {
    float m[2][3];
} uv_matrix;

typedef struct recipe_input {
    input_role role;
    uint32_t image; /* the caller's number for it */
    image_channel channel;
    uint8_t levels[UINT8_MAX + 1]; /* what each value of a colour or of the channel becomes */
    float strength;                /* multiplies slopes */
    uv_matrix input_from_result;
    dio_wrap wraps[2];
} recipe_input;

/* It has no padding, so it compares as bytes. Unused inputs come last. */
typedef struct image_recipe {
    recipe_input inputs[MAX_RECIPE_INPUTS];
} image_recipe;

typedef struct recipe_pictures {
    dio_image inputs[MAX_RECIPE_INPUTS];
} recipe_pictures;

size_t image_recipe_input_count(const image_recipe *recipe);

/* The result's size, which keeps the detail of every input. It needs no pixels. */
dio_image image_recipe_measure(const image_recipe *recipe, const recipe_pictures *pictures);

/* Gives the measured result its pixels, and tells the cheapest mode that shows its alpha. Any
 * thread may call it. False when memory runs out. */
bool image_recipe_run(const image_recipe *recipe, const recipe_pictures *pictures,
                      dio_image *result, dio_alpha_mode *alpha_mode);

#endif
