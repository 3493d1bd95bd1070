/* What each commit tells the program about its characters: their events and their root motion.
 *
 * Calls change tracks at once, but take effect only at the next commit. So a character that has
 * anything to report keeps a note of what the last commit left playing, and the time between two
 * commits is worked out from that. Other characters have no note, and no commit visits them. */
#ifndef DIORAMA_SCENE_ANIMATION_REPORTS_H
#define DIORAMA_SCENE_ANIMATION_REPORTS_H

#include "scene/animation/blend_spaces.h"

typedef struct noted_track {
    dio_packet_track record; /* without its arrays */
    clip_mix mix;
    float span;        /* the record's time at the end of a cycle */
    float root_factor; /* of its mask, at the root joint */
    uint32_t layer;
    bool has_events; /* it is the one that reports for its layer, and shows */
} noted_track;

typedef struct character_report {
    dio_root_motion motion;
    uint32_t event_clips[DIO_MAX_ANIMATION_LAYERS]; /* whose events each layer reports, or 0 */
    bool has_motion, applies_motion;
    uint8_t track_count, capacity;
    noted_track tracks[];
} character_report;

/* It is indexed by character, and the characters' pool grows the set. */
typedef struct report_store {
    bool in_use;                      /* there have been events or root motion in this scene */
    ARRAY(character_report *) items;  /* reaches only as far as it is needed */
    index_set watched;                /* those that have one */
    ARRAY(dio_playback_event) events; /* each is a user of its name */
    size_t committed_events;          /* how many of them the program may see */
    bool has_moved;                   /* characters have, for a commit that has not succeeded */
    double moved_until;
} report_store;

/* Cycles of the track at a scene time, counting whole ones too. */
static inline double noted_phase(const noted_track *noted, double time) {
    return noted->span > 0 ? track_played(&noted->record, time) / noted->span : 0;
}

/* reports.c */

void reports_free(report_store *store);
void reports_forget(report_store *store, uint32_t character);

/* Before a commit at `time`: lists events and moves characters. False when memory runs out. If the
 * commit fails, the next reports all since the last that succeeded, and moves nothing twice. */
bool reports_advance(dio_scene *scene, double time);

/* After it has succeeded, and before the changed characters' tracks start. */
void reports_commit(dio_scene *scene, double time);

/* event_timeline.c */

/* The character and the layer that events are being listed for. */
typedef struct event_listing {
    dio_scene *scene;
    dio_object character;
    const noted_track *noted;
    uint32_t clip; /* whose events they are */
} event_listing;

/* These two return false when memory runs out. */

/* Lists the events after scene time `from`, up to and including `to`. In a blend space, `clip` may
 * first change to the one that weighs most. */
bool events_list_passed(event_listing *listing, double from, double to);

/* Lists the events just where the track is at `time`, unless the listing `before`, which may be
 * null, had already brought it there. */
bool events_list_landed(const event_listing *listing, const event_listing *before, double time);

/* root_motion.c */

/* Adds the motion between two scene times to the report's, and applies it if that is wanted. */
void root_motion_advance(dio_scene *scene, uint32_t root, character_report *report, double from,
                         double to);

#endif
