/* Taking clips from one model to another, by the names of nodes. */
#include "scene/state.h"

#include <diorama/memory.h>

#include <stdlib.h>

typedef struct named_node {
    const char *name;
    uint32_t node;
} named_node;

/* Which nodes are matched with each other. */
typedef enum node_kind { JOINTS, MORPHED, ALL_NODES, NODE_KINDS } node_kind;

static node_kind kind_for(dio_property property) {
    if (moves_joint(property)) return JOINTS;
    return morphs(property) ? MORPHED : ALL_NODES;
}

static bool is_of_kind(const node_role *role, node_kind kind) {
    return kind == ALL_NODES || (kind == MORPHED ? role->bound.weight_count : role->joint) != 0;
}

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

static sorted_nodes sort_by_name(const stored_model *model, node_kind kind) {
    sorted_nodes list = {dio_calloc(model->desc.node_count + 1, sizeof *list.items)};
    if (!list.items) return list;
    for (uint32_t i = 0; i < model->desc.node_count; i++) {
        if (model->desc.nodes[i].name && is_of_kind(&model->roles[i], kind))
            list.items[list.count++] = (named_node){model->desc.nodes[i].name, i};
    }
    qsort(list.items, list.count, sizeof *list.items, compare_nodes);
    return list;
}

/* For each node of `from`, 1 + its match in `model`, or 0. Namesakes pair off in order. */
static uint32_t *match_nodes(const stored_model *model, const stored_model *from, node_kind kind) {
    sorted_nodes own = sort_by_name(model, kind), other = sort_by_name(from, kind);
    uint32_t *matches =
        own.items && other.items ? dio_calloc(from->desc.node_count + 1, sizeof *matches) : NULL;
    for (size_t i = 0, j = 0; matches && i < own.count && j < other.count;) {
        uint32_t node = own.items[i].node, source = other.items[j].node;
        int order = strcmp(own.items[i].name, other.items[j].name);
        if (order == 0 && (kind != MORPHED || model->roles[node].bound.weight_count ==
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
    const slot_list *slots, *other_slots;
    uint32_t *matches[NODE_KINDS];
    dio_material *materials; /* for each slot of the other model, the match of its material */
    dio_clip *clips;
    ARRAY(dio_channel) channels;
} transfer;

static void match_material(transfer *work, dio_material other, dio_material own) {
    slot_run run = slots_of(work->other_slots, DIO_PROPERTY_MATERIAL, other.index);
    for (const property_slot *slot = run.begin; slot != run.end; slot++)
        work->materials[slot - work->other_slots->items] = own;
}

/* Materials have no names, so they are matched by the nodes that have them. */
static void match_materials(transfer *work, const dio_model_desc *model,
                            const dio_model_desc *from) {
    for (size_t i = 0; i < from->node_count; i++) {
        uint32_t match = work->matches[ALL_NODES][i];
        if (match) match_material(work, from->nodes[i].material, model->nodes[match - 1].material);
    }
}

static bool prepare(transfer *work, const stored_model *model, const stored_model *from) {
    size_t channel_count = 1;
    for (size_t i = 0; i < from->desc.clip_count; i++)
        channel_count += from->desc.clips[i].channel_count;
    for (node_kind kind = 0; kind < (work->other_slots->count ? NODE_KINDS : ALL_NODES); kind++)
        if (!(work->matches[kind] = match_nodes(model, from, kind))) return false;
    work->materials = dio_calloc(work->other_slots->count + 1, sizeof *work->materials);
    work->clips = dio_calloc(from->desc.clip_count, sizeof *work->clips);
    if (!work->materials || !work->clips) return false;
    if (work->matches[ALL_NODES]) match_materials(work, &model->desc, &from->desc);
    return ARRAY_RESERVE(&work->channels, channel_count);
}

/* False if the model has nothing for it to animate. */
static bool redirect(const transfer *work, dio_channel *channel) {
    if (channel->property == DIO_PROPERTY_MATERIAL) {
        const property_slot *slot = slot_of_channel(work->other_slots, channel);
        channel->material = work->materials[slot - work->other_slots->items];
    } else {
        uint32_t match = work->matches[kind_for(channel->property)][channel->node];
        if (!match) return false;
        channel->node = match - 1;
    }
    return !needs_slot(channel->property) || slot_of_channel(work->slots, channel);
}

static dio_clip translate(transfer *work, const dio_clip *clip) {
    dio_clip own = {clip->name, 0, work->channels.items + work->channels.count, clip->duration};
    for (size_t i = 0; i < clip->channel_count; i++) {
        dio_channel channel = clip->channels[i];
        if (!redirect(work, &channel)) continue;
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
    const stored_model *other = &scene->models.items[from.index];
    transfer work = {&scene->rigs.items[own->rig].slots, &scene->rigs.items[other->rig].slots};
    bool added = add_matching(&(subject){scene, "model", own->desc.name}, &work, own, other);
    for (node_kind kind = 0; kind < NODE_KINDS; kind++) dio_free(work.matches[kind]);
    dio_free(work.materials);
    dio_free(work.clips);
    dio_free(work.channels.items);
    return added;
}
