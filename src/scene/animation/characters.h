/* How characters and what they play are stored. A character's index is that of its pose. */
#ifndef DIORAMA_SCENE_ANIMATION_CHARACTERS_H
#define DIORAMA_SCENE_ANIMATION_CHARACTERS_H

#include "scene/animation/blend_spaces.h"
#include "scene/animation/properties.h"
#include "scene/animation/reports.h"
#include "scene/containers/heap.h"

/* Above the program's layers are those of dio_pose_set and dio_morph_set, of one track each. */
enum {
    POSE_LAYER = DIO_MAX_ANIMATION_LAYERS,
    MORPH_LAYER,
    MOST_LAYER_TRACKS = 4,
    MOST_SENT_TRACKS = DIO_MAX_ANIMATION_LAYERS * MOST_LAYER_TRACKS * MOST_BLENDED + 2
};

/* The time of the next commit is not known yet, so what is to start then waits here.
 * In a blend space, `offset` and `speed` count cycles rather than seconds. */
typedef struct track {
    double start, offset, fade_start; /* as in dio_packet_track. A start of NaN waits */
    float speed, fade_duration;
    float fade_from; /* a fade goes from this share of `weight` to all of it or, if leaving, none */
    float weight;
    uint32_t clip;      /* in a blend space, the one that weighs most */
    float wanted_speed; /* takes over from `speed`, unless it is paused */
    float fade_out;     /* above zero: a fade of this length to no weight waits */
    uint8_t repeat, layer;
    bool paused : 1, leaving : 1, additive : 1, in_space : 1, applies_motion : 1;
    float *mask; /* a shared block, or null, as are the next two */
    union {
        float *values;      /* with no clip */
        blend_state *blend; /* in a blend space */
    };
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
    index_set scheduled; /* those that will have to be sent again, as when a fade ends */
    heap due;            /* when */
    uint64_t revision;   /* rises whenever any pose may have changed */
    property_store properties;
    report_store reports;
} character_store;

static inline track *tracks_of(stored_character *self) {
    return self->capacity > 1 ? self->several : &self->only;
}

static inline float clamp_weight(float weight) {
    return fminf(fmaxf(weight, 0), 1);
}

/* What its `offset` is at the end of a cycle. */
static inline float track_span(const rig_store *rigs, const track *own) {
    return own->in_space ? 1 : rigs->clips[own->clip].view.duration;
}

static inline clip_mix track_mix(const rig_store *rigs, const track *own) {
    return own->in_space ? own->blend->mix : (clip_mix){1, {own->clip}, {1}, track_span(rigs, own)};
}

/* Its mask's factor for a joint, or for a weight numbered on from the joints. */
static inline float track_factor(const track *own, size_t i) {
    return own->mask ? own->mask[i] : 1;
}

/* tracks.c */

/* The track once a commit at `time` has started what waits. */
track track_started(track waiting, const rig_store *rigs, double time);

/* Has the next commit start it from `seconds` into its cycle. */
void track_seek(track *own, double seconds);

/* Without its arrays. */
dio_packet_track track_record(const track *started);

/* Whether it ends up replacing what is beneath it, leaving aside its mask. */
bool track_is_whole(const track *own);

/* Its weight at `time`, with its fade. */
float track_weight_at(const track *started, double time);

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

/* When what engines were sent at `time` will be out of date, or infinity. */
double tracks_due(stored_character *self, double time);

/* Ends the fades that are over at `time`, and drops the tracks that no longer show. */
void tracks_prune(stored_character *self, const stored_rig *rig, double time);
void tracks_free(stored_character *self);

/* track_poses.c */

/* Applies the track to `values` at the scene's time. */
void track_blend(const dio_scene *scene, const stored_rig *rig, const track *own, float *values);

/* The same at a given weight and mask, for `values` that include the slots'. */
void track_blend_by(const dio_scene *scene, const stored_rig *rig, const track *own, float weight,
                    const float *mask, float *values);

/* Some of a rig's `weights`. */
typedef struct weight_range {
    uint32_t first, count;
} weight_range;

/* Sets `values` to what all the tracks give those at `time`. */
void tracks_blend_weights(const rig_store *rigs, stored_character *self, weight_range range,
                          double time, float *values);

/* Writes a record for each of the track's clips, and returns how many. */
uint32_t track_write(const rig_store *rigs, const stored_rig *rig, const track *own,
                     packet_writer *writer, dio_packet_track out[MOST_BLENDED]);

/* play.c */

bool check_play_layer(const subject *about, uint32_t layer);
bool check_play_timing(const subject *about, double offset, float speed);

/* `mask` has a weight for each joint, or is null. False, with an error recorded, if it is bad. */
bool track_replace_mask(const subject *about, uint32_t rig, track *own, const float *mask);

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

/* The steps of a commit at `time`: before it, its section, and after it has succeeded. The first
 * is false when memory runs out. */
bool characters_prune(dio_scene *scene, double time);
dio_section poses_write(dio_scene *scene, packet_writer *writer);
void characters_start(dio_scene *scene, double time);

#endif
