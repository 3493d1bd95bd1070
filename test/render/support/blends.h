/* See-through things to put in a scene, and what blending them in linear light gives. */
#ifndef DIORAMA_TEST_BLENDS_H
#define DIORAMA_TEST_BLENDS_H

#include "props.h"

/* sRGB levels by which a blend may stray: rounding, and colours kept in eight bits a channel. */
#define BLEND_LEVELS 1.5

/* Porter and Duff's operator, onto something opaque. */
dio_rgb over(dio_rgba top, dio_rgb beneath);
dio_rgb added(dio_rgba top, dio_rgb beneath);

dio_rgba with_alpha(uint32_t rrggbb, float alpha);

/* A colour whose alpha is one of the steps of 1/255 from `least` to `most`. */
dio_rgba random_tint(uint64_t *seed, uint32_t least, uint32_t most);

/* Unlit, blended and double-sided. */
dio_material_desc glass_desc(dio_rgba color);
dio_material glass(dio_scene *scene, dio_rgba color);

dio_texture one_texel(dio_scene *scene, const uint8_t rgba[4]);

/* A billboard with a sprite of its own. */
dio_billboard add_billboard(dio_scene *scene, dio_sprite_desc sprite, dio_billboard_desc billboard);

static inline uint32_t id_of(dio_billboard billboard) {
    return DIO_ID_BILLBOARD + billboard.index;
}

/* The numbers below `count` in a seeded order. */
uint32_t *shuffled(rig *r, uint32_t count, uint64_t seed);

#endif
