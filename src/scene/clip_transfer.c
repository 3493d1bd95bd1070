/* Taking clips from one model to another, by the names of nodes. */
#include "scene/state.h"

#include <diorama/memory.h>

#include <stdlib.h>

typedef struct named_node {
    const char *name;
    uint32_t node;
} named_node;

/* The nodes that a model's clips can drive, in order of name and then of position. */
typedef struct sorted_nodes {
    named_node *items;
    size_t count;
} sorted_nodes;

static int compare_nodes(const void *left, const void *right) {
    const named_node *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->node > b->node) - (a->node < b->node);
}

static sorted_nodes sort_by_name(const stored_model *model, bool morphed) {
    sorted_nodes list = {dio_calloc(model->desc.node_count + 1, sizeof *list.items)};
    if (!list.items) return list;
    for (uint32_t i = 0; i < model->desc.node_count; i++) {
        const node_role *role = &model->roles[i];
        if (model->desc.nodes[i].name && (morphed ? role->bound.weight_count : role->joint))
            list.items[list.count++] = (named_node){model->desc.nodes[i].name, i};
    }
    qsort(list.items, list.count, sizeof *list.items, compare_nodes);
    return list;
}

/* For each node of `from`, 1 + its match in `model`, or 0. Namesakes pair off in order. */
static uint32_t *match_nodes(const stored_model *model, const stored_model *from, bool morphed) {
    sorted_nodes own = sort_by_name(model, morphed), other = sort_by_name(from, morphed);
    uint32_t *matches =
        own.items && other.items ? dio_calloc(from->desc.node_count + 1, sizeof *matches) : NULL;
    for (size_t i = 0, j = 0; matches && i < own.count && j < other.count;) {
        uint32_t node = own.items[i].node, source = other.items[j].node;
        int order = strcmp(own.items[i].name, other.items[j].name);
        if (order == 0 && (!morphed || model->roles[node].bound.weight_count ==
                                           from->roles[source].bound.weight_count))
            matches[source] = node + 1;
        i += order <= 0;
        j += order >= 0;
    }
    dio_free(own.items);
    dio_free(other.items);
    return matches;
}

typedef struct transfer {
    uint32_t *joints, *morphs; /* matches */
    dio_clip *clips;
    ARRAY(dio_channel) channels;
} transfer;

static bool prepare(transfer *work, const stored_model *model, const stored_model *from) {
    size_t channel_count = 1;
    for (size_t i = 0; i < from->desc.clip_count; i++)
        channel_count += from->desc.clips[i].channel_count;
    work->joints = match_nodes(model, from, false);
    work->morphs = match_nodes(model, from, true);
    work->clips = dio_calloc(from->desc.clip_count, sizeof *work->clips);
    return work->joints && work->morphs && work->clips &&
           ARRAY_RESERVE(&work->channels, channel_count);
}

static dio_clip translate(transfer *work, const dio_clip *clip) {
    dio_clip own = {clip->name, 0, work->channels.items + work->channels.count, clip->duration};
    for (size_t i = 0; i < clip->channel_count; i++) {
        dio_channel channel = clip->channels[i];
        uint32_t match =
            (channel.property == DIO_PROPERTY_WEIGHTS ? work->morphs : work->joints)[channel.node];
        if (!match) continue;
        channel.node = match - 1;
        work->channels.items[work->channels.count++] = channel;
        own.channel_count++;
    }
    return own;
}

static bool add_matching(const subject *about, transfer *work, stored_model *model,
                         const stored_model *from) {
    size_t count = from->desc.clip_count;
    if (count == 0) return REFUSE(about, DIO_ERROR_ARGUMENT, "the other model has no clips");
    if (!prepare(work, model, from)) return REFUSE_MEMORY(about);
    for (size_t i = 0; i < count; i++) work->clips[i] = translate(work, &from->desc.clips[i]);
    if (work->channels.count == 0)
        return REFUSE(about, DIO_ERROR_ARGUMENT,
                      "none of its joints has the name of one that the other model's clips move");
    return model_add_clips(about, model, work->clips, count, true);
}

bool dio_model_add_clips(dio_scene *scene, dio_model model, dio_model from) {
    if (!SCENE_HAS(scene, models.ids, model) || !SCENE_HAS(scene, models.ids, from)) return false;
    stored_model *own = &scene->models.items[model.index];
    transfer work = {0};
    bool added = add_matching(&(subject){scene, "model", own->desc.name}, &work, own,
                              &scene->models.items[from.index]);
    dio_free(work.joints);
    dio_free(work.morphs);
    dio_free(work.clips);
    dio_free(work.channels.items);
    return added;
}
