#include "importer/clips.h"

#include "importer/geometry.h"

#include <diorama/memory.h>

#include <cglm/quat.h>
#include <stdio.h>
#include <stdlib.h>

/* The layout of a sample of motion. */
enum { TRANSLATION = 0, ROTATION = 3, SCALE = 7, MOTION_WIDTH = 10 };

/* In seconds. Keys that are closer than the first have been baked already. */
static const double longest_unchecked_span = 1.0 / 20, length_of_a_step = 1e-5;

typedef struct clip_draft {
    import *im;
    double start, end;
    ARRAY(json) channels;
    ARRAY(json) samplers;
} clip_draft;

/* Samples one aspect of one node. */
typedef struct baker {
    const track *const *tracks;
    size_t track_count, width;
    double *rest; /* of each track's number */
    double *last, *next, *probe;
    double last_time;
    ARRAY(float) times;
    ARRAY(float) values;
} baker;

static void apply_track(const track *t, double time) {
    double value = curve_value(t->curve, time);
    if (t->layering == LAYER_ADD) value += *t->value;
    if (t->layering == LAYER_MULTIPLY) value *= *t->value;
    *t->value = value + (*t->value - value) * t->slack;
}

static void sample(const baker *b, double time, double *out) {
    const node *n = b->tracks[0]->node;
    for (size_t i = 0; i < b->track_count; i++) apply_track(b->tracks[i], time);
    if (b->tracks[0]->aspect == ASPECT_MOTION) {
        memmove(out + ROTATION, b->last + ROTATION, 4 * sizeof *out); /* for a scale of zero */
        matrix_split(n->place(n->source), out + TRANSLATION, out + ROTATION, out + SCALE);
    } else if (b->tracks[0]->aspect == ASPECT_WEIGHTS) {
        for (size_t i = 0; i < b->width; i++) out[i] = morph_weight(&n->geometry->morphs.items[i]);
    } else {
        out[0] = *n->visibility > 0;
    }
    for (size_t i = 0; i < b->track_count; i++) *b->tracks[i]->value = b->rest[i];
}

static bool is_on_the_arc(const baker *b, double share) {
    const float tolerance = 1e-3f; /* about a tenth of a degree */
    versor from, to, probe, expected;
    for (int i = 0; i < 4; i++) {
        from[i] = (float)b->last[ROTATION + i];
        to[i] = (float)b->next[ROTATION + i];
        probe[i] = (float)b->probe[ROTATION + i];
    }
    if (glm_vec4_dot(from, to) < 0) glm_vec4_negate(to);
    glm_quat_slerp(from, to, (float)share, expected);
    if (glm_vec4_dot(expected, probe) < 0) glm_vec4_negate(probe);
    return glm_vec4_distance(expected, probe) <= tolerance;
}

static bool is_on_the_line(const baker *b, double share) {
    bool is_motion = b->tracks[0]->aspect == ASPECT_MOTION;
    for (size_t i = 0; i < b->width; i++) {
        if (is_motion && i >= ROTATION && i < SCALE) continue;
        double change = b->next[i] - b->last[i], error = b->last[i] + change * share - b->probe[i];
        if (fabs(error) > 1e-3 * fabs(change) + 1e-6 * fabs(b->last[i]) + 1e-9) return false;
    }
    return !is_motion || is_on_the_arc(b, share);
}

/* The shares are uneven, so that whole turns and symmetric curves cannot hide between them. */
static bool needs_more_keys(const baker *b, double time) {
    static const double shares[] = {0.271, 0.618};
    if (time - b->last_time <= longest_unchecked_span || b->tracks[0]->is_matrix_entry)
        return false;
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        sample(b, b->last_time + (time - b->last_time) * shares[i], b->probe);
        if (!is_on_the_line(b, shares[i])) return true;
    }
    return false;
}

static void keep_next(baker *b, double time, double start) {
    memcpy(b->last, b->next, b->width * sizeof *b->last);
    b->last_time = time;
    PUSH(&b->times, (float)(time - start));
    for (size_t i = 0; i < b->width; i++) PUSH(&b->values, (float)b->next[i]);
}

static void bake_until(baker *b, double until, double start) {
    while (b->last_time < until) {
        double time = until;
        sample(b, time, b->next);
        while (needs_more_keys(b, time)) {
            time = (b->last_time + time) / 2;
            sample(b, time, b->next);
        }
        keep_next(b, time, start);
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool has_same_times(curve a, curve b) {
    if (a.count != b.count) return false;
    for (size_t i = 0; i < a.count; i++)
        if (a.keys[i].at.time != b.keys[i].at.time || a.keys[i].segment != b.keys[i].segment)
            return false;
    return true;
}

static void bake(baker *b, double start, double end) {
    ARRAY(double) times = {0};
    PUSH(&times, end);
    for (size_t t = 0; t < b->track_count; t++) {
        curve c = b->tracks[t]->curve;
        if (t > 0 && has_same_times(c, b->tracks[t - 1]->curve)) continue;
        for (const curve_key *k = c.keys; k < c.keys + c.count; k++) {
            PUSH(&times, k->at.time);
            if (k->segment == SEGMENT_EARLY_STEP) PUSH(&times, k->at.time + length_of_a_step);
            if (k > c.keys && k[-1].segment == SEGMENT_STEP)
                PUSH(&times, k->at.time - length_of_a_step);
        }
    }
    qsort(times.items, times.count, sizeof *times.items, compare_times);
    sample(b, start, b->next);
    keep_next(b, start, start);
    for (size_t i = 0; i < times.count && times.items[i] <= end; i++)
        bake_until(b, times.items[i], start);
    dio_free(times.items);
}

static void add_channel(clip_draft *c, json target, const char *interpolation, json times,
                        json values) {
    draft *d = c->im->draft;
    PUSH(&c->channels,
         OBJECT(d, named("sampler", number((double)c->samplers.count)), named("target", target)));
    PUSH(&c->samplers, OBJECT(d, named("input", times), named("output", values),
                              named("interpolation", string(interpolation))));
}

static json target_of(draft *d, const baker *b, const char *path) {
    return OBJECT(d, named("node", number((double)b->tracks[0]->node->index)),
                  named("path", string(path)));
}

/* What never changes keeps only its first and last keys. */
static void add_motion(clip_draft *c, const baker *b, json times, const char *path, size_t offset,
                       size_t width) {
    draft *d = c->im->draft;
    size_t count = b->times.count, size = width * sizeof(float);
    float *values = NEW(float, count *width);
    bool changes = false;
    for (size_t i = 0; i < count; i++) {
        memcpy(values + i * width, b->values.items + i * MOTION_WIDTH + offset, size);
        changes |= !same_bytes(values, values + i * width, size);
    }
    if (!changes && count > 2) {
        float *ends = NEW(float, 2);
        ends[1] = b->times.items[count - 1];
        times = draft_float_accessor(d, ends, count = 2, 1);
    }
    add_channel(c, target_of(d, b, path), "LINEAR", times,
                draft_float_accessor(d, values, count, width));
}

static void add_visibility(clip_draft *c, const baker *b, json times) {
    draft *d = c->im->draft;
    char pointer[80];
    int length =
        snprintf(pointer, sizeof pointer, "/nodes/%zu/extensions/KHR_node_visibility/visible",
                 b->tracks[0]->node->index);
    json extension = OBJECT(d, named("pointer", string(import_copy_text(pointer, length))));
    json target = OBJECT(d, named("path", string("pointer")),
                         named("extensions", OBJECT(d, named("KHR_animation_pointer", extension))));
    uint8_t *flags = NEW(uint8_t, b->values.count);
    for (size_t i = 0; i < b->values.count; i++) flags[i] = b->values.items[i] > 0;
    accessor values = {b->values.count, 1, COMPONENT_UINT8, .data = flags, .stride = 1};
    add_channel(c, target, "STEP", times, draft_accessor(d, values));
}

static bool is_always_as_at_rest(const baker *b) {
    for (size_t i = 0; i < b->values.count; i++)
        if ((b->values.items[i] > 0) != (*b->tracks[0]->node->visibility > 0)) return false;
    return true;
}

static void add_channels(clip_draft *c, const baker *b) {
    draft *d = c->im->draft;
    aspect baked = b->tracks[0]->aspect;
    if (baked == ASPECT_VISIBILITY && is_always_as_at_rest(b)) return;
    json times = draft_float_accessor(d, b->times.items, b->times.count, 1);
    if (baked == ASPECT_MOTION) {
        add_motion(c, b, times, "translation", TRANSLATION, 3);
        add_motion(c, b, times, "rotation", ROTATION, 4);
        add_motion(c, b, times, "scale", SCALE, 3);
    } else if (baked == ASPECT_WEIGHTS) {
        add_channel(c, target_of(d, b, "weights"), "LINEAR", times,
                    draft_float_accessor(d, b->values.items, b->values.count, 1));
    } else {
        add_visibility(c, b, times);
    }
}

static void add_aspect(clip_draft *c, const track *const *tracks, size_t count) {
    const node *n = tracks[0]->node;
    size_t width = tracks[0]->aspect == ASPECT_MOTION    ? MOTION_WIDTH
                   : tracks[0]->aspect == ASPECT_WEIGHTS ? n->geometry->morphs.count
                                                         : 1;
    double *room = NEW(double, count + 3 * width), *samples = room + count;
    baker b = {tracks, count, width, room, samples, samples + width, samples + 2 * width};
    for (size_t i = 0; i < count; i++) b.rest[i] = *tracks[i]->value;
    if (tracks[0]->aspect == ASPECT_MOTION) {
        b.last[ROTATION + 3] = 1;
        matrix_split(n->local, b.last + TRANSLATION, b.last + ROTATION, b.last + SCALE);
    }
    bake(&b, c->start, c->end);
    add_channels(c, &b);
    dio_free(room);
}

/* Tracks of one aspect stay in the order of their layers. */
static int compare_tracks(const void *first, const void *second) {
    const track *a = *(const track *const *)first, *b = *(const track *const *)second;
    if (a->node != b->node) return a->node->index < b->node->index ? -1 : 1;
    if (a->aspect != b->aspect) return a->aspect < b->aspect ? -1 : 1;
    return (a > b) - (a < b);
}

static double last_time_of(curve c) {
    for (size_t i = 0; i < c.count; i++)
        if (!(fabs(c.keys[i].at.time) < 1e9) ||
            (i > 0 && c.keys[i].at.time < c.keys[i - 1].at.time))
            REFUSE("the key times of a curve are out of order or range, at key %zu", i);
    return c.keys[c.count - 1].at.time;
}

void clips_add(import *im, const clip *source) {
    size_t count = source->tracks.count;
    const track **sorted = NEW(const track *, count);
    double last_key = source->start;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &source->tracks.items[i];
        last_key = fmax(last_key, last_time_of(sorted[i]->curve));
    }
    qsort((void *)sorted, count, sizeof(const track *), compare_tracks);

    clip_draft c = {im, source->start, source->end > source->start ? source->end : last_key};
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end]->node == sorted[first]->node &&
               sorted[end]->aspect == sorted[first]->aspect)
            end++;
        add_aspect(&c, sorted + first, end - first);
    }
    if (c.channels.count > 0)
        draft_add(im->draft, GLTF_ANIMATIONS,
                  OBJECT(im->draft, named("name", string(source->name)),
                         named("channels", LIST(im, c.channels)),
                         named("samplers", LIST(im, c.samplers))));
}
