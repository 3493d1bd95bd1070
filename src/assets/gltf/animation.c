#include "assets/gltf/animation.h"

#include "assets/gltf/accessor.h"

/* One of the file's channels. For morph weights it becomes one for each primitive. */
typedef struct track {
    element source;
    const gltf_node *node;
    const accessor *times, *values;
    dio_property property;
    dio_interpolation interpolation;
} track;

typedef struct gltf_clip {
    const char *name;
    size_t track_count, most_channels;
    track *tracks;
} gltf_clip;

static const char *const paths[] = {[DIO_PROPERTY_POSITION] = "translation",
                                    [DIO_PROPERTY_ROTATION] = "rotation",
                                    [DIO_PROPERTY_SCALE] = "scale",
                                    [DIO_PROPERTY_WEIGHTS] = "weights"};

static bool read_property(element target, dio_property *out) {
    if (!gltf_require(target, "path")) return false;
    const char *path = gltf_string(target, "path", "");
    for (*out = 0; *out < COUNT_OF(paths); ++*out)
        if (strcmp(path, paths[*out]) == 0) return true;
    gltf_notice(target, "channels whose path is \"%s\" are left out", path);
    return false;
}

/* False if the channel moves nothing in the model. */
static bool read_target(const gltf_layout *layout, track *out) {
    element target = gltf_object(out->source, "target");
    if (!read_property(target, &out->property)) return false;
    out->node = gltf_find_node(layout, gltf_reference(target, "node", GLTF_NODES));
    if (!out->node) return false;
    return out->property != DIO_PROPERTY_WEIGHTS ||
           (out->node->mesh && out->node->mesh->target_count > 0);
}

static element sampler_of(element channel, element animation) {
    uint32_t count = gltf_array(animation, "samplers")->count;
    gltf_require(channel, "sampler");
    size_t index = gltf_integer(channel, "sampler", 0);
    if (index < count) return gltf_item(animation, "samplers", "sampler", index);
    gltf_fail(channel, DIO_ERROR_FORMAT, "sampler is %zu, but the animation has %u", index, count);
    return (element){.file = channel.file};
}

static bool check_counts(const track *t) {
    size_t for_each_key = t->interpolation == DIO_INTERPOLATION_CUBIC ? 3 : 1;
    if (t->property == DIO_PROPERTY_WEIGHTS) for_each_key *= t->node->mesh->target_count;
    if (t->times->count == 0) return gltf_fail(t->source, DIO_ERROR_FORMAT, "has no keys");
    if (t->values->count == t->times->count * for_each_key) return true;
    return gltf_fail(t->source, DIO_ERROR_FORMAT, "%zu keys need %zu values, but output has %zu",
                     t->times->count, t->times->count * for_each_key, t->values->count);
}

static bool read_sampler(element sampler, track *out) {
    static const char *const interpolations[] = {[DIO_INTERPOLATION_LINEAR] = "LINEAR",
                                                 [DIO_INTERPOLATION_STEP] = "STEP",
                                                 [DIO_INTERPOLATION_CUBIC] = "CUBICSPLINE",
                                                 NULL};
    static const size_t widths[] = {[DIO_PROPERTY_POSITION] = 3,
                                    [DIO_PROPERTY_ROTATION] = 4,
                                    [DIO_PROPERTY_SCALE] = 3,
                                    [DIO_PROPERTY_WEIGHTS] = 1};
    gltf_require(sampler, "input");
    gltf_require(sampler, "output");
    out->interpolation = (dio_interpolation)gltf_choice(sampler, "interpolation", interpolations);
    out->times = gltf_accessor(sampler, "input", 1, 1);
    out->values = gltf_accessor(sampler, "output", widths[out->property], widths[out->property]);
    return out->times && out->values && check_counts(out);
}

static size_t most_channels_of(const track *t) {
    return t->property == DIO_PROPERTY_WEIGHTS ? gltf_part_count(t->node) : 1;
}

static void add_track(gltf_clip *clip, track t) {
    size_t floats = t.times->count + t.values->count * t.values->width;
    size_t bytes = sizeof(dio_channel) + floats * sizeof(float);
    if (!gltf_charge_each(t.source, most_channels_of(&t), bytes)) return;
    clip->tracks[clip->track_count++] = t;
    clip->most_channels += most_channels_of(&t);
}

static gltf_clip plan_clip(element animation, const gltf_layout *layout) {
    uint32_t count = gltf_array(animation, "channels")->count;
    gltf_clip clip = {.name = gltf_string(animation, "name", NULL),
                      .tracks = gltf_take(animation.file, count, sizeof(track))};
    for (size_t i = 0; i < count && gltf_ok(animation.file); i++) {
        track t = {gltf_item(animation, "channels", "channel", i)};
        if (read_target(layout, &t) && read_sampler(sampler_of(t.source, animation), &t))
            add_track(&clip, t);
    }
    return clip;
}

void gltf_plan_clips(gltf *file, gltf_layout *layout) {
    uint32_t count = gltf_count(file, GLTF_ANIMATIONS);
    layout->clips = gltf_take(file, count, sizeof *layout->clips);
    for (size_t i = 0; i < count && gltf_ok(file); i++) {
        layout->clips[i] = plan_clip(gltf_at(file, GLTF_ANIMATIONS, i), layout);
        if (layout->clips[i].track_count > 0) layout->clip_count = count;
    }
}

static dio_channel read_keys(const track *t) {
    size_t count = t->times->count;
    const float *times = gltf_finite_floats(t->source, "the key times", t->times, count);
    for (size_t i = 1; times && i < count; i++)
        if (times[i] < times[i - 1])
            gltf_fail(t->source, DIO_ERROR_FORMAT,
                      "the key times are out of order: key %zu is at %g s, after one at %g s", i,
                      times[i], times[i - 1]);
    const float *values = gltf_finite_floats(t->source, "the values", t->values, t->values->count);
    return (dio_channel){t->node->place - 1, t->property, t->interpolation, count, times, values};
}

/* Returns how many channels it wrote. */
static size_t describe_track(const track *t, dio_channel *out) {
    dio_channel channel = read_keys(t);
    if (t->property != DIO_PROPERTY_WEIGHTS) {
        *out = channel;
        return 1;
    }
    size_t count = 0;
    for (size_t i = 0; i < gltf_part_count(t->node); i++) {
        gltf_part part = gltf_part_at(t->node, i);
        channel.node = part.position;
        if (part.primitive->has_targets) out[count++] = channel;
    }
    return count;
}

static dio_clip describe_clip(gltf *file, const gltf_clip *clip) {
    dio_channel *channels = gltf_take(file, clip->most_channels, sizeof *channels);
    size_t count = 0;
    for (size_t i = 0; i < clip->track_count && gltf_ok(file); i++)
        count += describe_track(&clip->tracks[i], channels + count);
    return (dio_clip){clip->name, count, channels};
}

void gltf_describe_clips(gltf *file, const gltf_layout *layout, dio_model_desc *out) {
    dio_clip *clips = gltf_take(file, layout->clip_count, sizeof *clips);
    for (size_t i = 0; i < layout->clip_count && gltf_ok(file); i++)
        clips[i] = describe_clip(file, &layout->clips[i]);
    out->clip_count = layout->clip_count;
    out->clips = clips;
}
