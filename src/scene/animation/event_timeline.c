/* Which of a clip's events a track reaches. Repeats lay the events out along an endless line of
 * phases, where each occurrence has a number. A frame passes a range of those numbers, found by
 * bisection, so its cost follows what it reports however long it or the clip is. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <stdlib.h>

/* With the limit on a clip's events, this keeps the numbers of occurrences within 63 bits. */
#define MOST_PHASE 1e13

typedef struct timeline {
    const stored_clip *clip;
    dio_repeat repeat;
    int64_t in_period; /* occurrences. A ping-pong's period is two cycles */
    int64_t turning;   /* how many events come before the end, where a ping-pong turns */
} timeline;

typedef struct occurrence {
    const clip_event *event;
    double phase;
} occurrence;

/* How many of the clip's events come before a phase within it. */
static int64_t events_before(const stored_clip *clip, double phase) {
    size_t low = 0, high = clip->events.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (clip->events.items[middle].phase < phase)
            low = middle + 1;
        else
            high = middle;
    }
    return (int64_t)low;
}

/* A ping-pong meets the events at its two ends only once in a period. */
static timeline timeline_of(const event_listing *listing, uint32_t clip) {
    timeline line = {clip_original(&listing->scene->rigs, clip), listing->noted->record.repeat};
    line.in_period = (int64_t)line.clip->events.count;
    if (line.repeat != DIO_REPEAT_PING_PONG) return line;
    line.turning = events_before(line.clip, 1);
    line.in_period += line.turning - events_before(line.clip, DBL_MIN);
    return line;
}

/* How many occurrences come before a phase, counting from the start of the first period. */
static int64_t number_at(const timeline *line, double phase) {
    if (line->repeat == DIO_REPEAT_ONCE) return events_before(line->clip, phase);
    double period = line->repeat == DIO_REPEAT_PING_PONG ? 2 : 1;
    double whole = floor(phase / period), within = phase - whole * period;
    int64_t number = (int64_t)whole * line->in_period;
    if (within <= 1) return number + events_before(line->clip, within);
    return number + (int64_t)line->clip->events.count + line->turning -
           events_before(line->clip, 2 - within);
}

/* The clip has events. Played once, it has none beyond its ends but infinitely far away. */
static occurrence occurrence_at(const timeline *line, int64_t number) {
    const clip_event *events = line->clip->events.items;
    int64_t count = (int64_t)line->clip->events.count;
    int64_t within = (number % line->in_period + line->in_period) % line->in_period;
    int64_t periods = (number - within) / line->in_period;
    if (line->repeat == DIO_REPEAT_ONCE && periods != 0)
        return (occurrence){events, periods < 0 ? -INFINITY : INFINITY};
    double start = (double)periods * (line->repeat == DIO_REPEAT_PING_PONG ? 2 : 1);
    if (within < count) return (occurrence){&events[within], start + events[within].phase};
    const clip_event *on_return = &events[line->turning - 1 - (within - count)];
    return (occurrence){on_return, start + 2 - on_return->phase};
}

/* Whether a phase lies between two occurrences, one of each clip, that are nearer to each other
 * than to any other, and so are the same footstep. Changing clips there repeats or loses it. */
static bool is_between_twins(const timeline *a, const timeline *b, double phase) {
    if (a->in_period == 0 || b->in_period == 0) return false;
    int64_t in_a = number_at(a, phase), in_b = number_at(b, phase);
    double last_a = occurrence_at(a, in_a - 1).phase, next_a = occurrence_at(a, in_a).phase;
    double last_b = occurrence_at(b, in_b - 1).phase, next_b = occurrence_at(b, in_b).phase;
    double gap = fmin(next_b - last_a, next_a - last_b);
    return gap < fabs(last_a - last_b) && gap < fabs(next_a - next_b);
}

static bool list_event(const event_listing *listing, const clip_event *event, double time,
                       int64_t count) {
    report_store *store = &listing->scene->characters.reports;
    dio_playback_event listed = {listing->character,
                                 event->name,
                                 time,
                                 (uint32_t)MIN(count, UINT32_MAX),
                                 listing->noted->layer,
                                 listing->scene->rigs.clips[listing->clip].position,
                                 listing->noted->record.weights[1]};
    if (!ARRAY_PUSH(&store->events, listed)) return false;
    shared_retain(event->name);
    return true;
}

/* Takes up the clip that weighs most, if that is safe at this phase. */
static timeline choose_timeline(event_listing *listing, double phase) {
    timeline present = timeline_of(listing, listing->clip);
    uint32_t heaviest = listing->noted->record.clip;
    if (heaviest == listing->clip) return present;
    timeline wanted = timeline_of(listing, heaviest);
    if (is_between_twins(&present, &wanted, phase)) return present;
    listing->clip = heaviest;
    return wanted;
}

/* Like a key, an event counts as reached a little early. Of a long frame only the last period is
 * listed, with counts that stand for the rest. */
bool events_list_passed(event_listing *listing, double from, double to) {
    double begin = noted_phase(listing->noted, from), end = noted_phase(listing->noted, to);
    if (begin == end || !(fabs(begin) < MOST_PHASE && fabs(end) < MOST_PHASE)) return true;
    bool forward = end > begin;
    double early = forward ? KEY_TOLERANCE : -KEY_TOLERANCE;
    timeline line = choose_timeline(listing, begin + early);
    int64_t last = number_at(&line, end + early),
            passed = llabs(last - number_at(&line, begin + early));
    for (int64_t left = MIN(passed, line.in_period); left > 0; left--) {
        occurrence met = occurrence_at(&line, forward ? last - left : last + left - 1);
        double time = from + (to - from) * clamped((met.phase - begin) / (end - begin), 0, 1);
        if (!list_event(listing, met.event, time, 1 + (passed - left) / line.in_period))
            return false;
    }
    return true;
}

/* Within the clip, unless it is played once and has not yet begun, or is over. */
static double phase_in_clip(const noted_track *noted, double time) {
    if (noted->span == 0 || noted->record.repeat == DIO_REPEAT_ONCE)
        return noted_phase(noted, time);
    return track_clip_time(&noted->record, noted->span, time) / noted->span;
}

bool events_list_landed(const event_listing *listing, const event_listing *before, double time) {
    const rig_store *rigs = &listing->scene->rigs;
    const stored_clip *clip = clip_original(rigs, listing->clip);
    double phase = phase_in_clip(listing->noted, time);
    if (before && clip->view.duration > 0 && clip_original(rigs, before->clip) == clip &&
        fabs(phase_in_clip(before->noted, time) - phase) <= KEY_TOLERANCE)
        return true;
    int64_t end = events_before(clip, phase + KEY_TOLERANCE);
    for (int64_t i = events_before(clip, phase - KEY_TOLERANCE); i < end; i++)
        if (!list_event(listing, &clip->events.items[i], time, 1)) return false;
    return true;
}
