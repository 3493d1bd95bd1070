/* A channel names numbers anywhere in the file, such as "arm/rotateX.ANGLE" or "weights(2)". */
#include "importer/collada/clips.h"

#include "importer/clips.h"

#include <stdlib.h>

typedef struct target {
    xml *tag;     /* null if there is none */
    size_t first; /* of its numbers */
} target;

/* An element's own children come first, since those of the nodes within it have the same sids. */
static xml *find_sid(const xml *scope, const char *sid) {
    for (xml *at = scope->first; at; at = at->next)
        if (same_text(xml_attribute(at, "sid"), sid)) return at;
    for (xml *at = scope->first; at; at = xml_following(scope, at))
        if (same_text(xml_attribute(at, "sid"), sid)) return at;
    return NULL;
}

/* Of a matrix, the first subscript is the column. */
static size_t member_number(const char *selector) {
    if (same_text(selector, ".ANGLE")) return 3;
    if (selector[0] == '.') return selector[1] == 'Y' ? 1 : selector[1] == 'Z' ? 2 : 0;
    const char *second = selector[0] ? strchr(selector + 1, '(') : NULL;
    return (selector[0] ? strtoul(selector + 1, NULL, 10) : 0) +
           (second ? 4 * strtoul(second + 1, NULL, 10) : 0);
}

/* Ids may hold full stops, so only a sid can have a member after one. */
static target find_target(const collada *doc, const char *address) {
    char *path = import_copy_text(address, strlen(address)), *last = strrchr(path, '/');
    char *selector = last ? last + strcspn(last, ".(") : path + strcspn(path, "(");
    target found = {.first = member_number(selector)};
    *selector = '\0';
    char *step = strtok(path, "/");
    found.tag = step ? collada_find(doc, step, last ? "node" : NULL) : NULL;
    if (step && !found.tag) found.tag = collada_find(doc, step, NULL);
    while (found.tag && (step = strtok(NULL, "/"))) found.tag = find_sid(found.tag, step);
    if (xml_is(found.tag, "source")) found.tag = xml_child(found.tag, "float_array");
    return found;
}

typedef struct sampler {
    const source *times, *values;
    const source *interpolations, *tangents[2]; /* optional: out of a key, and into the next */
} sampler;

/* A tangent is a time and a value, or in older files a value a third of the way along. Hermite's
 * are derivatives rather than control points. */
static curve_point handle_of(const sampler *s, const curve_key *from, size_t i, size_t column,
                             size_t end) {
    const source *tangents = s->tangents[end];
    bool has_times = tangents->width == 2 * s->values->width;
    bool is_hermite = same_text(source_name(s->interpolations, i), "HERMITE");
    double toward = end ? -1.0 / 3 : 1.0 / 3, span = from[1].at.time - from->at.time;
    double time = has_times ? source_number(tangents, i + end, 2 * column, 0) : span;
    double value = source_number(tangents, i + end, has_times ? 2 * column + 1 : column, 0);
    return (curve_point){has_times && !is_hermite ? time : from[end].at.time + toward * time,
                         is_hermite ? from[end].at.value + toward * value : value};
}

static curve read_curve(const sampler *s, size_t column) {
    curve c = {s->times->count, NEW(curve_key, s->times->count)};
    for (size_t i = 0; i < c.count; i++)
        c.keys[i].at =
            (curve_point){source_number(s->times, i, 0, 0), source_number(s->values, i, column, 0)};
    for (size_t i = 0; s->interpolations && i + 1 < MIN(c.count, s->interpolations->count + 1);
         i++) {
        const char *kind = source_name(s->interpolations, i);
        if (same_text(kind, "STEP")) c.keys[i].segment = SEGMENT_STEP;
        if (!s->tangents[0] || !s->tangents[1] ||
            !(same_text(kind, "BEZIER") || same_text(kind, "HERMITE")))
            continue;
        c.keys[i].segment = SEGMENT_BEZIER;
        for (size_t end = 0; end < 2; end++)
            c.keys[i].handles[end] = handle_of(s, &c.keys[i], i, column, end);
    }
    return c;
}

static void add_channel(const collada *doc, clip *made, const xml *channel) {
    target driven = find_target(doc, xml_attribute(channel, "target"));
    const xml *tag = collada_require(doc, xml_attribute(channel, "source"), "sampler");
    sampler s = {collada_required_source(doc, tag, "INPUT"),
                 collada_required_source(doc, tag, "OUTPUT"),
                 collada_source(doc, collada_input(tag, "INTERPOLATION")),
                 {collada_source(doc, collada_input(tag, "OUT_TANGENT")),
                  collada_source(doc, collada_input(tag, "IN_TANGENT"))}};
    if (!driven.tag || driven.tag->first || !driven.tag->text[0] || s.times->count == 0) return;
    const xml *library = driven.tag;
    while (library->parent != doc->root && library->parent) library = library->parent;
    if (xml_is(library, "library_cameras") || xml_is(library, "library_lights") ||
        xml_is(library, "library_effects"))
        import_leave_out(doc->im, "curves of lenses, lights and materials");
    if (!driven.tag->made || xml_is(library, "library_images")) return;

    const number_list *numbers = collada_numbers(driven.tag);
    aspect moved = xml_is(driven.tag, "float_array")  ? ASPECT_WEIGHTS
                   : xml_is(driven.tag, "visibility") ? ASPECT_VISIBILITY
                                                      : ASPECT_MOTION;
    for (size_t i = 0;
         i < s.values->width && driven.first < numbers->count - MIN(i, numbers->count); i++) {
        track each = {NULL, moved, &numbers->items[driven.first + i], read_curve(&s, i),
                      xml_is(driven.tag, "matrix")};
        for (size_t n = 0; n < numbers->readers.count; n++) {
            each.node = numbers->readers.items[n];
            PUSH(&made->tracks, each);
        }
    }
}

static void add_channels(const collada *doc, clip *made, const xml *animation) {
    for (const xml *at = animation; at; at = xml_following(animation, at))
        if (xml_is(at, "channel")) add_channel(doc, made, at);
}

/* It starts at zero, unless there are keys before that. */
static void add_whole(const collada *doc, clip *made) {
    for (size_t i = 0; i < made->tracks.count; i++)
        made->start = made->end = fmin(made->start, made->tracks.items[i].curve.keys->at.time);
    clips_add(doc->im, made);
}

static bool drives_anything_twice(const xml *library) {
    name_index targets = {0};
    for (xml *at = library->first; at; at = xml_following(library, at))
        if (xml_is(at, "channel")) name_index_add(&targets, xml_attribute(at, "target"), at);
    name_index_sort(&targets);
    for (size_t i = 0; i < targets.count; i++)
        if (name_index_next(&targets, &targets.items[i])) return true;
    return false;
}

/* The animations play together, unless they would fight, which shows them to be separate takes. */
static void add_library(const collada *doc, const xml *library) {
    const xml *first = xml_child(library, "animation");
    bool are_takes = drives_anything_twice(library);
    clip all = {first && !xml_next(first) ? collada_name(first) : ""};
    FOR_EACH_CHILD (animation, library, "animation") {
        clip take = {collada_name(animation)};
        add_channels(doc, are_takes ? &take : &all, animation);
        add_whole(doc, &take);
    }
    add_whole(doc, &all);
}

static void add_stated_clip(const collada *doc, const xml *tag) {
    clip made = {collada_name(tag), strtod(xml_attribute(tag, "start"), NULL),
                 strtod(xml_attribute(tag, "end"), NULL)};
    FOR_EACH_CHILD (instance, tag, "instance_animation")
        add_channels(doc, &made, collada_find(doc, xml_attribute(instance, "url"), "animation"));
    clips_add(doc->im, &made);
}

void collada_add_clips(const collada *doc) {
    FOR_EACH_CHILD (library, doc->root, "library_animation_clips")
        FOR_EACH_CHILD (tag, library, "animation_clip") add_stated_clip(doc, tag);
    if (doc->im->draft->tables[GLTF_ANIMATIONS].items.count > 0) return;
    FOR_EACH_CHILD (library, doc->root, "library_animations") add_library(doc, library);
}
