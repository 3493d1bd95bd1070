#include "assets/assimp/translation.h"

#include <diorama/memory.h>

#include <math.h>

typedef struct clip_draft {
    translation *t;
    double first_tick, ticks_per_second;
    ARRAY(json) channels;
    ARRAY(json) samplers;
} clip_draft;

/* Room for a channel's keys. On failure there are none. */
typedef struct key_list {
    size_t count, width;
    float *times, *values;
} key_list;

static key_list new_keys(clip_draft *clip, size_t count, size_t width) {
    gltf *file = clip->t->file;
    if (!gltf_charge_each(gltf_root(file), count, width * sizeof(float))) return (key_list){0};
    float *times = gltf_take(file, count, (1 + width) * sizeof *times);
    return times ? (key_list){count, width, times, times + count} : (key_list){0};
}

static float seconds_at(const clip_draft *clip, double tick) {
    return (float)((tick - clip->first_tick) / clip->ticks_per_second);
}

static void add_channel(clip_draft *clip, size_t node, const char *path, key_list keys) {
    if (keys.count == 0) return;
    translation *t = clip->t;
    size_t width = strcmp(path, "weights") == 0 ? 1 : keys.width;
    json sampler =
        OBJECT(t->draft, named("input", draft_float_accessor(t->draft, keys.times, keys.count, 1)),
               named("output", draft_float_accessor(t->draft, keys.values,
                                                    keys.count * keys.width / width, width)));
    json target =
        OBJECT(t->draft, named("node", number((double)node)), named("path", string(path)));
    json channel = OBJECT(t->draft, named("sampler", number((double)clip->samplers.count)),
                          named("target", target));
    if (!ARRAY_PUSH(&clip->samplers, sampler) || !ARRAY_PUSH(&clip->channels, channel))
        gltf_fail_for_memory(t->file);
}

static key_list vector_keys(clip_draft *clip, const struct aiVectorKey *source, size_t count) {
    key_list keys = new_keys(clip, count, 3);
    for (size_t i = 0; i < keys.count; i++) {
        keys.times[i] = seconds_at(clip, source[i].mTime);
        memcpy(keys.values + 3 * i, &source[i].mValue, sizeof(dio_vec3));
    }
    return keys;
}

static key_list rotation_keys(clip_draft *clip, const struct aiQuatKey *source, size_t count) {
    key_list keys = new_keys(clip, count, 4);
    for (size_t i = 0; i < keys.count; i++) {
        struct aiQuaternion q = source[i].mValue;
        keys.times[i] = seconds_at(clip, source[i].mTime);
        memcpy(keys.values + 4 * i, &(dio_quat){q.x, q.y, q.z, q.w}, sizeof(dio_quat));
    }
    return keys;
}

static void add_motion(clip_draft *clip, const struct aiNodeAnim *motion) {
    const found_node *node = find_node(clip->t, motion->mNodeName.data);
    if (!node) return;
    add_channel(clip, node->index, "translation",
                vector_keys(clip, motion->mPositionKeys, motion->mNumPositionKeys));
    add_channel(clip, node->index, "rotation",
                rotation_keys(clip, motion->mRotationKeys, motion->mNumRotationKeys));
    add_channel(clip, node->index, "scale",
                vector_keys(clip, motion->mScalingKeys, motion->mNumScalingKeys));
}

/* Gives a target's NaNs the values on the lines between its own keys, held level at the ends. */
static void fill_gaps(key_list keys, size_t target) {
    float *values = keys.values + target;
    for (size_t gap = 0, next = 0; gap < keys.count; gap = ++next) {
        while (next < keys.count && isnan(values[next * keys.width])) next++;
        bool has_before = gap > 0, has_after = next < keys.count;
        float after = has_after ? values[next * keys.width] : 0;
        float before = has_before ? values[(gap - 1) * keys.width] : after;
        float span = has_before && has_after ? keys.times[next] - keys.times[gap - 1] : 0;
        for (size_t i = gap; i < next; i++) {
            float share = span > 0 ? (keys.times[i] - keys.times[gap - 1]) / span : 0;
            values[i * keys.width] = before + (after - before) * share;
        }
    }
}

/* Each of Assimp's keys has only the targets whose own curves have a key at that time. */
static key_list weight_keys(clip_draft *clip, const struct aiMeshMorphAnim *morph,
                            size_t target_count) {
    key_list keys = new_keys(clip, morph->mNumKeys, target_count);
    for (size_t i = 0; i < keys.count; i++) {
        const struct aiMeshMorphKey *key = &morph->mKeys[i];
        float *weights = keys.values + i * target_count;
        keys.times[i] = seconds_at(clip, key->mTime);
        for (size_t target = 0; target < target_count; target++) weights[target] = NAN;
        for (size_t k = 0; k < key->mNumValuesAndWeights; k++)
            if (key->mValues[k] < target_count) weights[key->mValues[k]] = (float)key->mWeights[k];
    }
    for (size_t target = 0; target < keys.width; target++) fill_gaps(keys, target);
    return keys;
}

/* For an FBX, the node's name is followed by a star and a number. */
static const found_node *find_morphed_node(const translation *t, struct aiString name) {
    char *star = strrchr(name.data, '*');
    if (star && t->is_fbx) *star = '\0';
    return find_node(t, name.data);
}

static void add_morph(clip_draft *clip, const struct aiMeshMorphAnim *morph) {
    const struct aiScene *scene = clip->t->scene;
    const found_node *node = find_morphed_node(clip->t, morph->mName);
    for (size_t part = 0; node && part < node->source->mNumMeshes; part++) {
        size_t mesh = node->source->mMeshes[part];
        size_t targets = mesh < scene->mNumMeshes ? scene->mMeshes[mesh]->mNumAnimMeshes : 0;
        if (targets > 0)
            add_channel(clip, node->first_part + part, "weights",
                        weight_keys(clip, morph, targets));
    }
}

/* Zero, unless there are keys before it. */
static double first_tick_of(const struct aiAnimation *source) {
    double first = 0;
    for (size_t i = 0; i < source->mNumChannels; i++) {
        const struct aiNodeAnim *motion = source->mChannels[i];
        if (motion->mNumPositionKeys > 0) first = fmin(first, motion->mPositionKeys->mTime);
        if (motion->mNumRotationKeys > 0) first = fmin(first, motion->mRotationKeys->mTime);
        if (motion->mNumScalingKeys > 0) first = fmin(first, motion->mScalingKeys->mTime);
    }
    for (size_t i = 0; i < source->mNumMorphMeshChannels; i++)
        if (source->mMorphMeshChannels[i]->mNumKeys > 0)
            first = fmin(first, source->mMorphMeshChannels[i]->mKeys->mTime);
    return first;
}

static void translate_clip(translation *t, const struct aiAnimation *source) {
    const double usual_rate = 25;
    clip_draft clip = {t, first_tick_of(source),
                       source->mTicksPerSecond > 0 ? source->mTicksPerSecond : usual_rate};
    for (size_t i = 0; i < source->mNumChannels; i++) add_motion(&clip, source->mChannels[i]);
    for (size_t i = 0; i < source->mNumMorphMeshChannels; i++)
        add_morph(&clip, source->mMorphMeshChannels[i]);
    json channels = draft_group(t->draft, JSON_ARRAY, clip.channels.count, clip.channels.items);
    json samplers = draft_group(t->draft, JSON_ARRAY, clip.samplers.count, clip.samplers.items);
    draft_add(t->draft, GLTF_ANIMATIONS,
              OBJECT(t->draft, named("name", string(source->mName.data)),
                     named("channels", channels), named("samplers", samplers)));
    dio_free(clip.channels.items);
    dio_free(clip.samplers.items);
}

void translate_clips(translation *t) {
    for (size_t i = 0; i < t->scene->mNumAnimations; i++)
        translate_clip(t, t->scene->mAnimations[i]);
}
