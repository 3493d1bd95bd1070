#include "assets/gltf/animation.h"

#include "assets/gltf/accessor.h"
#include "assets/gltf/material.h"
#include "assets/gltf/target.h"

#include <assert.h>

/* One of the file's channels, on one node or material. For morph weights it becomes a channel for
 * each primitive. */
typedef struct track {
    element source;
    gltf_target target;
    const gltf_node *node;
    const gltf_material *material;
    const accessor *times, *values;
    dio_interpolation interpolation;
    struct track *next;
} track;

typedef struct gltf_clip {
    const char *name;
    size_t most_channels;
    track *first, *last;
} gltf_clip;

/* The layout's nodes that use each element of a table, as lists of 1 + their positions. */
typedef struct user_lists {
    uint32_t *first, *next; /* by element; by node */
} user_lists;

typedef struct planner {
    const gltf_layout *layout;
    user_lists users[GLTF_TABLE_COUNT]; /* each made when first needed */
    gltf_clip *clip;
} planner;

static bool morphs(const track *t) {
    return t->target.property == DIO_PROPERTY_WEIGHTS || t->target.property == DIO_PROPERTY_WEIGHT;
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
    size_t targets = morphs(t) ? t->node->mesh->target_count : 0;
    if (t->target.property == DIO_PROPERTY_WEIGHTS) for_each_key *= targets;
    if (morphs(t) && t->target.morph_target >= targets)
        return gltf_fail(t->source, DIO_ERROR_FORMAT,
                         "points to weight %u, but the mesh has %zu morph targets",
                         t->target.morph_target, targets);
    if (t->times->count == 0) return gltf_fail(t->source, DIO_ERROR_FORMAT, "has no keys");
    if (t->values->count == t->times->count * for_each_key) return true;
    return gltf_fail(t->source, DIO_ERROR_FORMAT, "%zu keys need %zu values, but output has %zu",
                     t->times->count, t->times->count * for_each_key, t->values->count);
}

/* A flag must step, but a sampler that says nothing is linear. */
static bool read_sampler(element sampler, track *out) {
    static const char *const interpolations[] = {[DIO_INTERPOLATION_LINEAR] = "LINEAR",
                                                 [DIO_INTERPOLATION_STEP] = "STEP",
                                                 [DIO_INTERPOLATION_CUBIC] = "CUBICSPLINE",
                                                 NULL};
    gltf_require(sampler, "input");
    gltf_require(sampler, "output");
    out->interpolation = (dio_interpolation)gltf_choice(sampler, "interpolation", interpolations);
    if (out->target.keys == KEYS_OF_FLAG) {
        if (out->interpolation == DIO_INTERPOLATION_CUBIC)
            return gltf_fail(sampler, DIO_ERROR_FORMAT, "visibility cannot follow a CUBICSPLINE");
        out->interpolation = DIO_INTERPOLATION_STEP;
    }
    out->times = gltf_accessor(sampler, "input", 1, 1);
    out->values = gltf_accessor(sampler, "output", out->target.width, out->target.width);
    return out->times && out->values && check_counts(out);
}

static void add_track(gltf_clip *clip, element animation, track t) {
    assert(t.node || !morphs(&t));
    if (morphs(&t) && !(t.node->mesh && t.node->mesh->target_count > 0)) return;
    if (!read_sampler(sampler_of(t.source, animation), &t)) return;
    size_t floats = t.times->count + t.values->count * t.values->width;
    size_t most_channels = morphs(&t) ? gltf_part_count(t.node) : 1;
    if (!gltf_charge_each(t.source, MAX(most_channels, 1),
                          sizeof t + sizeof(dio_channel) + floats * sizeof(float)))
        return;
    track *kept = gltf_take(t.source.file, 1, sizeof *kept);
    if (!kept) return;
    *kept = t;
    *(clip->last ? &clip->last->next : &clip->first) = kept;
    clip->last = kept;
    clip->most_channels += most_channels;
}

/* The mesh whose weights the node goes by, or its light or camera. */
static element used_by(const gltf_node *node, gltf_table table) {
    element source = node->source;
    if (node->outside) return (element){.file = source.file};
    if (table == GLTF_LIGHTS)
        return gltf_reference(gltf_extension(source, "KHR_lights_punctual"), "light", table);
    if (table == GLTF_CAMERAS) return gltf_reference(source, "camera", table);
    if (source.table == GLTF_MESHES) return source;
    bool has_weights = gltf_array(source, "weights")->count > 0;
    return has_weights || !node->mesh || node->mesh->target_count == 0
               ? (element){.file = source.file}
               : gltf_reference(source, "mesh", table);
}

/* Null on failure. */
static const user_lists *users_in(planner *plan, gltf *file, gltf_table table) {
    user_lists *users = &plan->users[table];
    if (users->first) return users;
    *users = (user_lists){gltf_take(file, gltf_count(file, table), sizeof(uint32_t)),
                          gltf_take(file, plan->layout->count, sizeof(uint32_t))};
    for (size_t i = plan->layout->count; i-- > 0 && gltf_ok(file);) {
        element used = used_by(&plan->layout->nodes[i], table);
        if (!used.value) continue;
        users->next[i] = users->first[used.index];
        users->first[used.index] = (uint32_t)i + 1;
    }
    return gltf_ok(file) ? users : NULL;
}

/* What is not in the model gets no track. */
static void add_tracks(planner *plan, element animation, track t) {
    element owner = t.target.owner;
    if (owner.table == GLTF_NODES) {
        t.node = gltf_find_node(plan->layout, owner);
    } else if (owner.table == GLTF_MATERIALS) {
        t.material = owner.file->tables[GLTF_MATERIALS].parts[owner.index];
    } else {
        const user_lists *users = users_in(plan, owner.file, owner.table);
        for (uint32_t at = users ? users->first[owner.index] : 0; at && gltf_ok(owner.file);
             at = users->next[at - 1]) {
            t.node = &plan->layout->nodes[at - 1];
            add_track(plan->clip, animation, t);
        }
        return;
    }
    if (t.node || t.material) add_track(plan->clip, animation, t);
}

static void plan_clip(planner *plan, element animation) {
    plan->clip->name = gltf_string(animation, "name", NULL);
    for (size_t i = 0; i < gltf_array(animation, "channels")->count && gltf_ok(animation.file);
         i++) {
        track t = {gltf_item(animation, "channels", "channel", i)};
        if (gltf_read_target(gltf_object(t.source, "target"), &t.target))
            add_tracks(plan, animation, t);
    }
}

void gltf_plan_clips(gltf *file, gltf_layout *layout) {
    uint32_t count = gltf_count(file, GLTF_ANIMATIONS);
    layout->clips = gltf_take(file, count, sizeof *layout->clips);
    planner plan = {layout};
    for (size_t i = 0; i < count && gltf_ok(file); i++) {
        plan.clip = &layout->clips[i];
        plan_clip(&plan, gltf_at(file, GLTF_ANIMATIONS, i));
        if (plan.clip->first) layout->clip_count = count;
    }
}

static float converted(const track *t, float value, bool is_tangent) {
    float strength = t->material ? t->material->emissive_strength : 1;
    switch (t->target.keys) {
    case KEYS_OF_FLAG: return value != 0 ? 1 : 0;
    case KEYS_OF_HALF_SIZE: return 2 * value;
    case KEYS_OF_GLOSSINESS: return is_tangent ? -value : 1 - value;
    case KEYS_OF_EMISSION: return value * strength;
    case KEYS_OF_STRENGTH: return strength > 0 ? value / strength : 0;
    default: return value;
    }
}

static const float *read_values(const track *t) {
    const float *given = gltf_finite_floats(t->source, "the values", t->values, t->values->count);
    if (!given || t->target.keys == KEYS_AS_THEY_ARE) return given;
    size_t width = t->values->width, count = t->values->count * width;
    float *values = gltf_take(t->source.file, count, sizeof *values);
    for (size_t i = 0; values && i < count; i++)
        values[i] = converted(t, given[i],
                              t->interpolation == DIO_INTERPOLATION_CUBIC && i / width % 3 != 1);
    return values;
}

static const float *read_times(const track *t) {
    size_t count = t->times->count;
    const float *times = gltf_finite_floats(t->source, "the key times", t->times, count);
    for (size_t i = 1; times && i < count; i++)
        if (times[i] < times[i - 1])
            gltf_fail(t->source, DIO_ERROR_FORMAT,
                      "the key times are out of order: key %zu is at %g s, after one at %g s", i,
                      times[i], times[i - 1]);
    return times;
}

/* Returns how many channels it wrote. */
static size_t describe_track(const track *t, dio_channel *out) {
    dio_channel channel = {.node = t->node ? t->node->place - 1 : 0,
                           .property = t->target.property,
                           .interpolation = t->interpolation,
                           .key_count = t->times->count,
                           .times = read_times(t),
                           .member = t->target.member,
                           .material = t->material ? t->material->id : (dio_material){0},
                           .target = t->target.morph_target};
    channel.values = read_values(t);
    if (!morphs(t)) {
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
    for (const track *t = clip->first; t && gltf_ok(file); t = t->next)
        count += describe_track(t, channels + count);
    return (dio_clip){clip->name, count, channels};
}

void gltf_describe_clips(gltf *file, const gltf_layout *layout, dio_model_desc *out) {
    dio_clip *clips = gltf_take(file, layout->clip_count, sizeof *clips);
    for (size_t i = 0; i < layout->clip_count && gltf_ok(file); i++)
        clips[i] = describe_clip(file, &layout->clips[i]);
    out->clip_count = layout->clip_count;
    out->clips = clips;
}
