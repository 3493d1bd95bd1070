/* A clip is a stack of layers. A layer has curve nodes, each for one property of one object, and a
 * curve node has a curve for each component that moves. */
#include "importer/clips.h"
#include "importer/fbx/model.h"

static const double ticks_per_second = 46186158000.0;

/* The flags of FbxAnimCurveDef. One bit is both the second and the fourth. */
enum {
    KEY_CONSTANT = 0x2,
    KEY_CUBIC = 0x8,
    KEY_CONSTANT_NEXT = 0x100,
    KEY_AUTO_TANGENTS = 0x100,
    KEY_WEIGHTED_RIGHT = 0x1000000,
    KEY_WEIGHTED_NEXT_LEFT = 0x2000000
};

/* What a run of keys shares. The slopes and weights are those at the two ends of a segment. */
typedef struct key_style {
    uint32_t flags;
    double slopes[2], weights[2];
} key_style;

/* Text holds the bits of these floats as integers, since one of them is really two shorts. */
static uint32_t bits_of(double value, bool is_text) {
    if (is_text && value == floor(value) && fabs(value) < 0x1p32) return (uint32_t)(int64_t)value;
    uint32_t bits;
    memcpy(&bits, &(float){(float)value}, sizeof bits);
    return bits;
}

static key_style style_from(double flags, const double *data, bool is_text) {
    key_style style = {bits_of(flags, true)};
    for (int end = 0; end < 2; end++) {
        float slope;
        memcpy(&slope, &(uint32_t){bits_of(data[end], is_text)}, sizeof slope);
        style.slopes[end] = isfinite(slope) ? slope : 0;
        bool is_weighted = style.flags & (end ? KEY_WEIGHTED_NEXT_LEFT : KEY_WEIGHTED_RIGHT);
        uint32_t weight = bits_of(data[2], is_text) >> 16 * end & UINT16_MAX;
        style.weights[end] = is_weighted ? weight / 9999.0 : 1.0 / 3;
    }
    return style;
}

static double slope_between(const curve_key *a, const curve_key *b) {
    return b->at.time > a->at.time ? (b->at.value - a->at.value) / (b->at.time - a->at.time) : 0;
}

/* Files may hold zero for an automatic tangent. It is level at ends and peaks, and is limited so
 * as not to overshoot, as in Fritsch and Carlson, "Monotone Piecewise Cubic Interpolation", 1980.
 */
static double automatic_slope(curve c, size_t i) {
    if (i == 0 || i + 1 == c.count) return 0;
    const curve_key *k = &c.keys[i];
    double before = slope_between(k - 1, k), after = slope_between(k, k + 1);
    if (before * after <= 0) return 0;
    return copysign(fmin(fabs(slope_between(k - 1, k + 1)), 3 * fmin(fabs(before), fabs(after))),
                    after);
}

static void style_segment(curve c, size_t i, const key_style *style) {
    curve_key *k = &c.keys[i];
    if (style->flags & KEY_CONSTANT)
        k->segment = style->flags & KEY_CONSTANT_NEXT ? SEGMENT_EARLY_STEP : SEGMENT_STEP;
    if (style->flags & KEY_CONSTANT || !(style->flags & KEY_CUBIC)) return;
    k->segment = SEGMENT_BEZIER;
    for (size_t end = 0; end < 2; end++) {
        double slope = style->slopes[end];
        if (slope == 0 && style->flags & KEY_AUTO_TANGENTS) slope = automatic_slope(c, i + end);
        double reach = (k[1].at.time - k->at.time) * style->weights[end] * (end ? -1 : 1);
        k->handles[end] = (curve_point){k[end].at.time + reach, k[end].at.value + reach * slope};
    }
}

static void style_segments(curve c, const fbx_record *record) {
    fbx_numbers flags = fbx_array(record, "KeyAttrFlags"),
                runs = fbx_array(record, "KeyAttrRefCount");
    fbx_numbers data = fbx_array(record, "KeyAttrDataFloat");
    bool is_text = fbx_value_at(fbx_child(record, "KeyAttrDataFloat"), 0)->array_type == '*';
    for (size_t run = 0, i = 0; run < MIN(MIN(flags.count, runs.count), data.count / 4); run++) {
        key_style style = style_from(flags.items[run], data.items + 4 * run, is_text);
        for (size_t n = 0; (double)n < runs.items[run] && i + 1 < c.count; n++)
            style_segment(c, i++, &style);
    }
}

static curve read_curve(const fbx_object *object) {
    fbx_numbers times = fbx_array(object->record, "KeyTime");
    fbx_numbers values = fbx_array(object->record, "KeyValueFloat");
    if (times.count != values.count)
        REFUSE("a curve has %zu key times, but %zu values", times.count, values.count);
    curve c = {times.count, NEW(curve_key, times.count)};
    for (size_t i = 0; i < c.count; i++)
        c.keys[i].at = (curve_point){times.items[i] / ticks_per_second, values.items[i]};
    style_segments(c, object->record);
    return c;
}

/* One curve, on its way to the tracks that it drives. */
typedef struct driver {
    fbx_document *doc;
    clip *clip;
    track track;
    size_t component;
    const char *property;
} driver;

static void add_track(driver *d, node *moved, aspect moved_aspect, double *value) {
    d->track.node = moved;
    d->track.aspect = moved_aspect;
    d->track.value = value;
    PUSH(&d->clip->tracks, d->track);
}

static void drive_placing(driver d, fbx_model *model, fbx_placing placing) {
    double *value = &model->placings[placing][d.component];
    if (placing == FBX_SCALING && d.track.layering == LAYER_ADD) d.track.layering = LAYER_MULTIPLY;
    add_track(&d, model->node, ASPECT_MOTION, value);
    for (size_t i = 0; placing == FBX_SCALING && i < model->node->children.count; i++) {
        node *child = d.doc->im->nodes.items[(size_t)model->node->children.items[i].number];
        if (child->source && ((const fbx_model *)child->source)->scale_canceller)
            add_track(&d, child, ASPECT_MOTION, value);
    }
}

static void drive_model(driver d, fbx_model *model) {
    for (; model; model = model->same_object) {
        if (same_text(d.property, "Visibility"))
            add_track(&d, model->hider, ASPECT_VISIBILITY, &model->visibility);
        for (fbx_placing i = 0; i < FBX_PLACING_COUNT; i++)
            if (same_text(d.property, fbx_placing_names[i])) drive_placing(d, model, i);
    }
}

static void drive_weights(driver *d, const fbx_object *mesh, double *percentage) {
    FOR_EACH_LINK (link, mesh->owners) {
        if (!fbx_is(link->object, "Model", NULL)) continue;
        for (const fbx_model *model = link->object->made; model; model = model->same_object)
            if (model->mesh_holder && model->mesh_holder->geometry->morphs.count > 0)
                add_track(d, model->mesh_holder, ASPECT_WEIGHTS, percentage);
    }
}

static bool ever_changes(curve c) {
    for (size_t i = 1; i < c.count; i++)
        if (c.keys[i].at.value != c.keys[0].at.value) return true;
    return false;
}

static void drive(driver d, const fbx_object *target) {
    if (fbx_is(target, "Model", NULL)) {
        drive_model(d, target->made);
    } else if (fbx_is(target, "Deformer", "BlendShapeChannel") && target->made) {
        FOR_EACH_LINK (deformer, target->owners)
            FOR_EACH_LINK (mesh, deformer->object->owners)
                drive_weights(&d, mesh->object, target->made);
    } else if (ever_changes(d.track.curve) &&
               (fbx_is(target, "NodeAttribute", NULL) || fbx_is(target, "Material", NULL) ||
                fbx_is(target, "Texture", NULL))) {
        import_leave_out(d.doc->im, "curves of lenses, lights and materials");
    }
}

static void add_curve_node(driver d, const fbx_object *curve_node) {
    FOR_EACH_LINK (link, curve_node->parts) {
        if (!fbx_is(link->object, "AnimationCurve", NULL)) continue;
        d.track.curve = read_curve(link->object);
        d.component = same_text(link->property, "d|Y")   ? 1
                      : same_text(link->property, "d|Z") ? 2
                                                         : 0;
        FOR_EACH_LINK (target, curve_node->owners) {
            d.property = target->property;
            if (d.track.curve.count > 0 && d.property[0]) drive(d, target->object);
        }
    }
}

static void add_layer(fbx_document *doc, clip *made, const fbx_object *layer, bool is_first) {
    enum { BLEND_ADDITIVE };
    driver d = {doc, made};
    if (!is_first) {
        bool adds = fbx_number(layer, "BlendMode", BLEND_ADDITIVE) == BLEND_ADDITIVE;
        d.track.layering = adds ? LAYER_ADD : LAYER_OVERRIDE;
        d.track.slack = 1 - fbx_number(layer, "Weight", 100) / 100;
    }
    FOR_EACH_LINK (link, layer->parts)
        if (fbx_is(link->object, "AnimationCurveNode", NULL)) add_curve_node(d, link->object);
}

static void add_stack(fbx_document *doc, const fbx_object *stack) {
    clip made = {stack->name, fbx_number(stack, "LocalStart", 0) / ticks_per_second,
                 fbx_number(stack, "LocalStop", 0) / ticks_per_second};
    size_t layers = 0;
    FOR_EACH_LINK (link, stack->parts)
        if (fbx_is(link->object, "AnimationLayer", NULL) &&
            fbx_number(link->object, "Mute", 0) == 0)
            add_layer(doc, &made, link->object, layers++ == 0);
    if (made.end <= made.start) {
        made.start = made.end = INFINITY;
        for (size_t i = 0; i < made.tracks.count; i++)
            made.start = made.end = fmin(made.start, made.tracks.items[i].curve.keys->at.time);
    }
    clips_add(doc->im, &made);
}

void fbx_add_clips(fbx_document *doc) {
    for (size_t i = 0; i < doc->objects.count; i++)
        if (fbx_is(&doc->objects.items[i], "AnimationStack", NULL))
            add_stack(doc, &doc->objects.items[i]);
}
