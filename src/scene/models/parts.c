/* Which objects a copy of a model is made of. */
#include "scene/models/models.h"

#include <diorama/memory.h>

/* Entry 0 is the root, and the rest are the nodes. */
typedef struct node_plan {
    uint32_t part; /* 1 + the part that its children go under; 0 for a joint's, as for the root's */
    bool has_children, keeps_children;
    bool is_object; /* leaving aside a skinned mesh */
    uint8_t hidden; /* itself or through its ancestors, as in object_state */
    bool displaced; /* by a joint or a transform, likewise */
    bool blinks;    /* likewise */
} node_plan;

static bool is_skinned(const stored_model *model, size_t node) {
    return model->roles[node].bound.output_count > 0;
}

static bool has_fittings(const dio_model_node *node) {
    return node->camera || node->light;
}

static bool has_transform(const dio_model_node *node) {
    pose local = node_pose(node);
    return !is_zero(local.position) ||
           !is_zero((dio_point){local.rotation.x, local.rotation.y, local.rotation.z}) ||
           !is_zero(minus(widen(local.scale), (dio_point){1, 1, 1}));
}

/* Skinned meshes move to the root, and groups that held nothing else go. Bare leaves stay, since
 * they mark places. */
static void choose_objects(const stored_model *model, node_plan *plans) {
    for (size_t i = model->desc.node_count; i-- > 0;) {
        const dio_model_node *node = &model->desc.nodes[i];
        node_plan *plan = &plans[i + 1];
        bool carries = has_fittings(node) || (node->mesh.index && !is_skinned(model, i));
        bool holds_place = plan->has_children ? plan->keeps_children : !is_skinned(model, i);
        plan->is_object = carries || (holds_place && !model->roles[i].joint);
        plans[node->parent].has_children = true;
        plans[node->parent].keeps_children |= plan->is_object;
    }
}

static uint8_t hidden_at_rest(const stored_model *model, uint32_t node) {
    if (!model->desc.nodes[node].hidden) return 0;
    return model->roles[node].blinks ? HIDDEN_BY_CLIP : HIDDEN_BY_PROGRAM;
}

static bool add_parts(stored_model *model, node_plan *plans, uint32_t index) {
    const dio_model_node *node = &model->desc.nodes[index];
    const node_plan *above = &plans[node->parent];
    node_plan *plan = &plans[index + 1];
    bool is_joint = model->roles[index].joint != 0, skinned = is_skinned(model, index);
    plan->hidden = hidden_at_rest(model, index) | above->hidden;
    /* Joints are not objects, so what they carry is hidden for them. */
    uint8_t hidden = above->part ? hidden_at_rest(model, index) : plan->hidden;
    if (node->zero_scale && !is_joint) hidden |= HIDDEN_BY_PROGRAM;
    plan->blinks = model->roles[index].blinks || above->blinks;
    plan->displaced = is_joint || has_transform(node) || above->displaced;
    model_part skin = {index, .hidden = plan->hidden, .has_mesh = true};
    model_part part = {
        .node = index,
        .parent = above->part,
        .socket = above->part ? 0 : model->roles[index].carrier,
        .hidden = hidden,
        .has_transform = !is_joint,
        .has_mesh = !skinned,
        .has_fittings = true,
    };
    if (skinned && !ARRAY_PUSH(&model->parts, skin)) return false;
    if (!plan->is_object) return true;
    plan->part = is_joint ? 0 : (uint32_t)model->parts.count + 1;
    return ARRAY_PUSH(&model->parts, part);
}

/* The one part that carries anything or, failing that, the only part. Null if there are several. */
static const model_part *main_part(const stored_model *model) {
    const model_part *found = NULL;
    for (size_t i = 0; i < model->parts.count; i++) {
        const model_part *part = &model->parts.items[i];
        const dio_model_node *node = &model->desc.nodes[part->node];
        if (!(part->has_mesh && node->mesh.index) && !(part->has_fittings && has_fittings(node)))
            continue;
        if (found) return NULL;
        found = part;
    }
    return !found && model->parts.count == 1 ? model->parts.items : found;
}

/* A clip must not hide the root, since that would hide what is attached to it. */
static void merge_into_root(stored_model *model, const node_plan *plans) {
    const model_part *part = main_part(model);
    if (!part || plans[part->node + 1].blinks) return;
    const node_plan *plan = &plans[part->node + 1];
    bool alone = model->desc.node_count == 1 || model->roles[part->node].bound.weight_count > 0;
    model->single = is_skinned(model, part->node) || (alone && !plan->displaced);
    if (!model->single) return;
    model->parts.items[0] =
        (model_part){part->node, .hidden = plan->hidden, .has_mesh = true, .has_fittings = true};
    model->parts.count = 1;
}

static bool count_needs(stored_model *model) {
    bool *is_parent = dio_calloc(model->parts.count + 1, sizeof *is_parent);
    if (!is_parent) return false;
    model->needs.objects = model->parts.count + !model->single;
    model->needs.roles = model->rig || model->desc.variant_count > 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        const model_part *part = &model->parts.items[i];
        const dio_model_node *node = &model->desc.nodes[part->node];
        model->needs.branches += !model->single && !is_parent[part->parent];
        model->needs.extras |= has_fittings(node);
        model->needs.names |= node->name != NULL;
        model->light_count += part->has_fittings && node->light;
        model->has_sockets |= part->socket != 0;
        is_parent[part->parent] = true;
    }
    dio_free(is_parent);
    return true;
}

bool model_plan_parts(stored_model *model) {
    node_plan *plans = dio_calloc(model->desc.node_count + 1, sizeof *plans);
    bool planned = plans != NULL;
    if (planned) choose_objects(model, plans);
    for (uint32_t i = 0; planned && i < model->desc.node_count; i++)
        planned = add_parts(model, plans, i);
    if (planned) merge_into_root(model, plans);
    dio_free(plans);
    return planned && count_needs(model);
}

part_place *model_place_parts(const stored_model *model) {
    part_place *places = dio_calloc(model->parts.count + 1, sizeof *places);
    for (size_t i = 0; places && i < model->parts.count; i++) {
        const model_part *part = &model->parts.items[i];
        part_place above =
            part->parent ? places[part->parent - 1] : (part_place){NO_TRANSFORM, part->socket};
        pose local = part_pose(model, part);
        places[i] = (part_place){affine_child(&above.affine, &local), above.socket,
                                 above.hidden || part->hidden};
    }
    return places;
}
