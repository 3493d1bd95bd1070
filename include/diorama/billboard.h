/* Billboards: pictures that turn toward the eye, by the million. A sprite is what many share. */
#ifndef DIORAMA_BILLBOARD_H
#define DIORAMA_BILLBOARD_H

#include "base.h"

#define DIO_MAX_SPRITES 65535u          /* in a scene */
#define DIO_MAX_SPRITE_FRAMES 32768u    /* in a sprite's sheet */
#define DIO_MAX_BILLBOARDS 67108863u    /* in a scene */
#define DIO_MAX_BILLBOARD_SIZE 60000.0f /* metres or pixels */

/* How a billboard turns. */
typedef enum dio_facing {
    DIO_FACING_UPRIGHT, /* turns about the view's up axis toward the eye's position: trees */
    DIO_FACING_CAMERA,  /* lies flat on the screen: particles, icons */
    DIO_FACING_AXIS     /* turns about each billboard's own axis: beams, tracers */
} dio_facing;

/* What a sprite's alpha does. */
typedef enum dio_blending {
    DIO_BLENDING_ALPHA,
    DIO_BLENDING_CUTOUT,  /* solid where alpha reaches the cutoff, and absent elsewhere */
    DIO_BLENDING_ADDITIVE /* adds its colour times its alpha, and hides nothing */
} dio_blending;

/* The look that billboards share. */
typedef struct dio_sprite_desc {
    dio_texture texture; /* null: plain white */
    dio_rgb color;       /* all zero: white. May exceed 1 */
    dio_facing facing;
    dio_blending blending;
    float alpha_cutoff; /* zero: 0.5 */
    bool lit;           /* as a rounded matte thing. Only lit sprites cast shadows */
    bool pixel_size;    /* sizes are pixels rather than metres */
    bool nearest;       /* magnify without smoothing, for pixel art */
    bool unpickable;    /* picks find what is behind it */
    dio_vec2 pivot; /* the point at the position, in sizes from the middle: 0, -0.5 is the foot */

    /* A sprite sheet's frames are in reading order. Power-of-two squares are quickest. */
    uint32_t columns, rows;  /* zero: 1 */
    uint32_t frame_count;    /* zero: all */
    float frames_per_second; /* zero: each billboard stays on its frame */
    bool once;               /* stop on the last frame rather than loop */

    uint32_t layers; /* that its billboards are on. Zero: those of each one's parent */

    dio_shader shader;   /* optional */
    float soft_distance; /* metres in front of a surface over which it fades out. Zero: none, but
                            for a particle half its size */
    bool no_fog;
} dio_sprite_desc;

/* Nothing is drawn until a billboard uses the sprite. */
DIO_API dio_sprite dio_sprite_create(dio_scene *scene, const dio_sprite_desc *desc);

/* Replaces the whole sprite, for every billboard that uses it. */
DIO_API bool dio_sprite_update(dio_scene *scene, dio_sprite sprite, const dio_sprite_desc *desc);

/* Reads the sprite back, with defaults filled in. */
DIO_API bool dio_sprite_get(dio_scene *scene, dio_sprite sprite, dio_sprite_desc *out);

/* The id goes stale at once. Billboards that use the sprite keep it for as long as they do. */
DIO_API bool dio_sprite_destroy(dio_scene *scene, dio_sprite sprite);

/* One placed copy of a sprite. Sizes are metres, unless the sprite has pixel_size. */
typedef struct dio_billboard_desc {
    dio_sprite sprite;
    dio_object parent;  /* followed, hidden and destroyed with. Null: the world */
    dio_point position; /* position and axis are in the parent's space; the size is not scaled */
    dio_vec2 size;      /* all zero: 1, 1. Kept to three digits, from 0.0001 up */
    dio_rgba tint;      /* each clamped to 0 to 1. All zero: opaque white */
    float roll;         /* radians counter-clockwise about the pivot */
    dio_vec3 axis;      /* the picture's up, for DIO_FACING_AXIS. Zero: +Y */
    uint32_t frame;     /* shown at start_time; wraps round the sprite's frames */
    double start_time;  /* scene time from which a flip-book plays */
    bool hidden;
} dio_billboard_desc;

/* It lives until it, its parent or the scene is destroyed. */
DIO_API dio_billboard dio_billboard_create(dio_scene *scene, const dio_billboard_desc *desc);

/* Replaces the whole billboard, its sprite and parent included. */
DIO_API bool dio_billboard_update(dio_scene *scene, dio_billboard billboard,
                                  const dio_billboard_desc *desc);

/* In the parent's space. */
DIO_API bool dio_billboard_set_position(dio_scene *scene, dio_billboard billboard,
                                        dio_point position);

/* Zero means zero here, so it can shrink to nothing. */
DIO_API bool dio_billboard_set_size(dio_scene *scene, dio_billboard billboard, dio_vec2 size);

/* Zero means zero here, so it can fade to nothing. */
DIO_API bool dio_billboard_set_tint(dio_scene *scene, dio_billboard billboard, dio_rgba tint);

/* Reads the billboard back, with defaults filled in. */
DIO_API bool dio_billboard_get(dio_scene *scene, dio_billboard billboard, dio_billboard_desc *out);

/* Its sprite and its parent live on. */
DIO_API bool dio_billboard_destroy(dio_scene *scene, dio_billboard billboard);

/* The live billboard with this index, or null: see DIO_ID_BILLBOARD. */
DIO_API dio_billboard dio_billboard_at(const dio_scene *scene, uint32_t index);

/* One entry per billboard in each array, where zero means zero. A null array leaves that part. */
typedef struct dio_billboard_arrays {
    const dio_point *positions;
    const dio_vec2 *sizes;
    const dio_rgba *tints;
    const float *rolls;
    const dio_vec3 *axes;
    const uint32_t *frames;
    const double *start_times;
} dio_billboard_arrays;

/* These array calls skip a bad entry and carry on, so that one stray particle costs no others. They
 * then return false, with an error that names the first such entry and counts the rest. */

/* Creates `count` billboards like `shared`, each with its own entry of `arrays` (may be null).
 * Their ids go to `out`, unless that is null; a skipped one's is null. */
DIO_API bool dio_billboard_create_many(dio_scene *scene, size_t count,
                                       const dio_billboard_desc *shared,
                                       const dio_billboard_arrays *arrays, dio_billboard *out);

/* Changes only the parts that have an array. */
DIO_API bool dio_billboard_update_many(dio_scene *scene, size_t count,
                                       const dio_billboard *billboards,
                                       const dio_billboard_arrays *arrays);

/* As dio_billboard_destroy, for each. */
DIO_API bool dio_billboard_destroy_many(dio_scene *scene, size_t count,
                                        const dio_billboard *billboards);

#endif
