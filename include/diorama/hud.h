/* The HUD: rectangles, images and text over the finished picture. Draw it anew before each commit;
 * one that is the same as the last costs nothing to send. Colours come out as given, whatever the
 * exposure, tone mapping and TAA. Every view shows it, unless that has no_hud or a target.
 *
 * Lengths are in points, which are pixels times the display scale. */
#ifndef DIORAMA_HUD_H
#define DIORAMA_HUD_H

#include "base.h"

#define DIO_MAX_HUD_ITEMS 65536u /* in one commit. A panel or a letter is one */

/* A rectangle that suits a view of any size. Shares count from the top left. */
typedef struct dio_hud_box {
    dio_vec2 anchor;  /* a place in the view, as shares of it: 1, 1 is its bottom right */
    dio_vec2 offset;  /* points from there, to the right and down */
    dio_vec2 size;    /* points */
    dio_vec2 align;   /* the point of the box that lies there, as shares of the box */
    dio_vec2 stretch; /* shares of the view's size that are added to the box's */
} dio_hud_box;

/* Texels from each side of an image. */
typedef struct dio_hud_borders {
    float left, top, right, bottom;
} dio_hud_borders;

/* A filled rectangle, an image or a nine-slice panel. */
typedef struct dio_hud_panel_desc {
    dio_hud_box box;
    dio_rgba color;      /* each clamped to 0 to 1. All zero: opaque white */
    dio_texture texture; /* multiplies it. A render target will do, for a minimap. Null: none */
    float corner_radius;
    dio_vec2 source_corner, source_size; /* in texels, of a part of the texture. Zero size: all */
    dio_hud_borders
        borders;      /* of that part. They keep a point to a texel, and the rest stretches */
    bool nearest;     /* magnify without smoothing, for pixel art */
    int32_t order;    /* higher lies on top; among equals, later does */
    dio_hud_box clip; /* nothing shows outside it. With no size or stretch: no limit */
    uint32_t layers;  /* views that show any of these show it. Zero: all */
} dio_hud_panel_desc;

/* Adds it to the next commit. */
DIO_API bool dio_hud_panel(dio_scene *scene, const dio_hud_panel_desc *desc);

/* The members that a panel has too mean the same. */
typedef struct dio_hud_text_desc {
    dio_hud_box box; /* the text gives its size */
    dio_rgba color;
    float size;    /* the font's em in points, up to 256 pixels. Zero: 16 */
    dio_font font; /* null: the built-in one */
    bool outline;  /* a dark edge, which keeps it legible on any background */
    int32_t order;
    dio_hud_box clip;
    uint32_t layers;
} dio_hud_text_desc;

/* UTF-8, in lines split at "\n". */
DIO_API bool dio_hud_text(dio_scene *scene, const char *text, const dio_hud_text_desc *desc);

/* The points that the text would take, for fitting a panel to it. */
DIO_API bool dio_hud_measure(dio_scene *scene, const char *text, const dio_hud_text_desc *desc,
                             dio_vec2 *size);

/* Pixels to a point, from 0.25 to 16, for what is drawn from now on. It starts at 1. */
DIO_API bool dio_hud_set_scale(dio_scene *scene, float scale);

#endif
