/* How characters and what they play are stored. A character's index is that of its pose. */
#ifndef DIORAMA_SCENE_ANIMATION_CHARACTERS_H
#define DIORAMA_SCENE_ANIMATION_CHARACTERS_H

#include "scene/animation/properties.h"
#include "scene/containers/heap.h"

/* Above the program's layers are those of dio_pose_set and dio_morph_set, of one track each. */
enum {
    POSE_LAYER = DIO_MAX_ANIMATION_LAYERS,
    MORPH_LAYER,
    MOST_LAYER_TRACKS = 4,
    MOST_TRACKS = DIO_MAX_ANIMATION_LAYERS * MOST_LAYER_TRACKS + 2
};

/* The time of the next commit is not known yet, so what is to start then waits here. */
typedef struct track {
    double start, offset, fade_start; /* as in dio_packet_track. A start of NaN waits */
    float speed, fade_duration;
    float fade_from; /* a fade goes from this share of `weight` to all of it or, if leaving, none */
    float weight;
    uint32_t clip;
    float wanted_speed; /* takes over from `speed`, unless it is paused */
    float fade_out;     /* above zero: a fade of this length to no weight waits */
    uint8_t repeat, layer;
    bool paused, leaving;
    float *mask, *values; /* shared blocks, or null */
} track;

typedef struct stored_character {
    uint32_t rig; /* zero for a free index */
    uint32_t root;
    uint8_t track_count, capacity;
    bool shown;
    union { /* in order of layer, and then oldest first */
        track only;
        track *several;
    };
} stored_character;

typedef struct character_store {
    pool ids;
    stored_character *items;
    index_set fading;
    heap fade_ends;    /* of those that are fading */
    uint64_t revision; /* rises whenever any pose may have changed */
    property_store properties;
} character_store;

static inline track *tracks_of(stored_character *self) {
    return self->capacity > 1 ? self->several : &self->only;
}

static inline float clamp_weight(float weight) {
    return fminf(fmaxf(weight, 0), 1);
}

/* tracks.c */

/* The track once a commit at `time` has started what waits. */
track track_started(track waiting, const rig_store *rigs, double time);

/* Without its arrays. */
dio_packet_track track_record(const track *started);

/* Whether it ends up at a weight of 1, leaving aside its mask. */
bool track_is_whole(const track *own);

/* Draws `values` toward the track at the scene's time. */
void track_blend(const dio_scene *scene, const stored_rig *rig, const track *own, float *values);

/* Some of a rig's `weights`. */
typedef struct weight_range {
    uint32_t first, count;
} weight_range;

/* Sets `values` to what all the tracks give those at `time`. */
void tracks_blend_weights(const rig_store *rigs, stored_character *self, weight_range range,
                          double time, float *values);

/* Whether the values of its slots can change with time alone. */
bool tracks_move_slots(const rig_store *rigs, stored_character *self);

/* The layer's newest track, unless it is on its way out. Null if there is none. */
track *layer_track(stored_character *self, uint32_t layer);

/* Readies a layer for one layer_play. False when memory runs out. */
bool layer_reserve(const dio_scene *scene, stored_character *self, uint32_t layer, float fade);

/* Makes the track take over its layer within its fade. It brings a user of each of its arrays. */
void layer_play(stored_character *self, const stored_rig *rig, const track *fresh);
void layer_stop(stored_character *self, uint32_t layer, float fade);

/* To be called when the weight or the mask of the layer's newest track has changed. */
void layer_reweigh(const dio_scene *scene, stored_character *self, const track *newest);

/* When the first of its fades ends, or infinity. */
double tracks_fade_end(stored_character *self);

/* Ends the fades that are over at `time`, and drops the tracks that no longer show. */
void tracks_prune(stored_character *self, const stored_rig *rig, double time);
void tracks_free(stored_character *self);

/* characters.c */

bool characters_init(character_store *characters);
void characters_free(character_store *characters);

/* Adds a reserved character, at rest. */
uint32_t character_add(dio_scene *scene, uint32_t rig, uint32_t root);
void character_destroy(dio_scene *scene, uint32_t index);
void character_mark_changed(character_store *characters, uint32_t index);
void character_set_shown(character_store *characters, uint32_t index, bool shown);

/* The character that an id names, with `about` set for it. Zero, with an error recorded, if none.
 * The scene may be null. */
uint32_t character_of(dio_scene *scene, dio_object object, subject *about);

/* An empty one for index 0. */
stored_rig *character_rig(const dio_scene *scene, uint32_t index);

/* Sets `values` to what the layers under `layer_limit` give at the scene's time. */
void character_values(dio_scene *scene, uint32_t index, uint32_t layer_limit, float *values);

/* The character's rig, whose `posed` holds its pose until another of that rig is asked for. */
const stored_rig *character_pose(dio_scene *scene, uint32_t index);

/* The steps of a commit at `time`: before it, its section, and after it has succeeded. */
void characters_prune(dio_scene *scene, double time);
dio_section poses_write(dio_scene *scene, packet_writer *writer);
void characters_start(dio_scene *scene, double time);

#endif
