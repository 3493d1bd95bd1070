/* Particles: billboards that an emitter gives off, and that the GPU moves. They are blended in
 * order with all else and fade where they meet surfaces. They cast no shadows, and are not in
 * picks, ids or depth. An emitter that stands still gives the same particles at any frame rate. */
#ifndef DIORAMA_PARTICLES_H
#define DIORAMA_PARTICLES_H

#include "base.h"

#define DIO_MAX_EMITTERS 65535u     /* in a scene */
#define DIO_MAX_PARTICLES 16777216u /* that all emitters together can have alive */
#define DIO_MAX_PARTICLE_KEYS 8u    /* in a curve over life */

/* Where particles are born, evenly all through it. */
typedef enum dio_emitter_shape {
    DIO_EMITTER_BALL, /* with the radii `extent` */
    DIO_EMITTER_BOX,  /* reaching `extent` each way */
    DIO_EMITTER_DISC, /* across the direction, with the radius extent.x */
    DIO_EMITTER_RING  /* that disc's edge */
} dio_emitter_shape;

/* A particle's look at one moment. Between keys it changes evenly. Zero means zero here. */
typedef struct dio_particle_key {
    float age;     /* from 0 at birth to 1 at death; never less than the key before's */
    float scale;   /* of its size */
    dio_rgba tint; /* each from 0 to 1, over the sprite's colour */
} dio_particle_key;

/* Each `_variation` is the most by which a particle's own value is less, as a share from 0 to 1. */
typedef struct dio_emitter_desc {
    /* With DIO_FACING_AXIS a particle points along its motion. A sheet plays from each one's birth,
     * or with no frames_per_second gives it a frame at random. */
    dio_sprite sprite;
    dio_object parent;  /* followed, hidden and destroyed with. Null: the world */
    dio_point position; /* the next three are in the parent's space too */
    dio_vec3 direction; /* zero: +Y */
    dio_emitter_shape shape;
    dio_vec3 extent;  /* all zero: a point */
    bool carried;     /* particles move with it, rather than being left behind */
    bool random_roll; /* each particle starts at its own angle */

    float rate;           /* particles a second */
    uint32_t burst;       /* and this many at once, at the start */
    float burst_interval; /* seconds after which the burst comes again. Zero: never */
    float duration;       /* seconds after which no more come. Zero: endless */
    float head_start;     /* seconds for which it has already run, so that a fire is lit at once */
    uint32_t seed;

    float lifetime, lifetime_variation; /* seconds. Zero: 1 */
    float speed, speed_variation;       /* metres a second */
    float spread;                       /* radians from the direction, up to pi for every way */

    /* Forces, in the world. */
    dio_vec3 gravity;       /* metres a second, each second */
    float drag;             /* the rate, a second, at which a particle takes on the wind's speed */
    dio_vec3 wind;          /* metres a second */
    float turbulence;       /* metres a second by which eddies push it aside */
    float turbulence_scale; /* metres across an eddy. Zero: 1 */

    dio_vec2 size; /* all zero: 1, 1 */
    float size_variation;
    float stretch;      /* seconds of its motion that are added to its height */
    float spin;         /* the most radians a second, either way */
    uint32_t key_count; /* zero: white, and fading out over the second half of its life */
    dio_particle_key keys[DIO_MAX_PARTICLE_KEYS];
} dio_emitter_desc;

/* It starts at the next commit. One that comes to an end, such as a single burst, is destroyed once
 * its last particle has died. */
DIO_API dio_emitter dio_emitter_create(dio_scene *scene, const dio_emitter_desc *desc);

/* Replaces the whole emitter, which keeps its age. Living particles keep the place and the speed
 * that they were born with, unless it is `carried`, or its rate, bursts or lifetime change. */
DIO_API bool dio_emitter_update(dio_scene *scene, dio_emitter emitter,
                                const dio_emitter_desc *desc);

/* The share of its particles that are born from now on, clamped to 0 and 1: a throttle, which
 * leaves the living ones as they are. It starts at 1. */
DIO_API bool dio_emitter_set_flow(dio_scene *scene, dio_emitter emitter, float share);

/* Reads the emitter back, with defaults filled in. */
DIO_API bool dio_emitter_get(dio_scene *scene, dio_emitter emitter, dio_emitter_desc *out);

/* False, with no error recorded, once it is gone. */
DIO_API bool dio_emitter_exists(const dio_scene *scene, dio_emitter emitter);

/* Its particles vanish with it. */
DIO_API bool dio_emitter_destroy(dio_scene *scene, dio_emitter emitter);

#endif
