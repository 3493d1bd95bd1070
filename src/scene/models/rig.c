/* From a model's nodes, skins and channels to its rig. */
#include "scene/state.h"

#include <diorama/memory.h>

static void mark_with_ancestors(stored_model *model, uint32_t node) {
    for (uint32_t at = node + 1; at && !model->roles[at - 1].joint;
         at = model->desc.nodes[at - 1].parent)
        model->roles[at - 1].joint = 1;
}

static void mark_nodes(stored_model *model, const dio_model_desc *given) {
    for (size_t i = 0; i < given->skin_count; i++)
        for (size_t joint = 0; joint < given->skins[i].joint_count; joint++)
            mark_with_ancestors(model, given->skins[i].joints[joint]);
    for (size_t i = 0; i < given->clip_count; i++) {
        for (size_t at = 0; at < given->clips[i].channel_count; at++) {
            const dio_channel *channel = &given->clips[i].channels[at];
            if (moves_joint(channel->property)) mark_with_ancestors(model, channel->node);
            if (channel->property == DIO_PROPERTY_VISIBLE)
                model->roles[channel->node].blinks = true;
        }
    }
}

static const stored_mesh *mesh_of(const dio_scene *scene, const dio_model_node *node) {
    return &scene->meshes.items[node->mesh.index];
}

static bool count_rig(const subject *about, const stored_model *model, stored_rig *rig) {
    const dio_model_desc *desc = &model->desc;
    size_t joints = 0, weights = 0, listed = 0;
    for (size_t i = 0; i < desc->node_count; i++) {
        joints += model->roles[i].joint;
        weights += mesh_of(about->scene, &desc->nodes[i])->desc.target_count;
        if (model->roles[i].joint && length_of(desc->nodes[i].position) > MAX_SCALE)
            return REFUSE(PART_OF(about, "node", i), DIO_ERROR_ARGUMENT,
                          "a joint's position must be within %g of its parent", MAX_SCALE);
    }
    for (size_t i = 0; i < desc->skin_count; i++) listed += desc->skins[i].joint_count;
    if (!check_limit(about, "joints", joints, DIO_MAX_JOINTS) ||
        !check_limit(about, "morph weights", weights, DIO_MAX_MORPH_WEIGHTS) ||
        !check_limit(about, "joints in skins", listed,
                     MIN(3 * DIO_MAX_JOINTS, DIO_NOT_BOUND - joints)))
        return false;
    *rig = (stored_rig){(uint32_t)joints, (uint32_t)(joints + listed), (uint32_t)weights};
    return true;
}

static dio_packet_output output_of(uint32_t joint, const dio_affine *joint_from_mesh) {
    const dio_vec3 *axes = joint_from_mesh->axes;
    return (dio_packet_output){joint, {axes[0], axes[1], axes[2], narrow(joint_from_mesh->origin)}};
}

static dio_joint_pose rest_of(const dio_model_node *node) {
    return (dio_joint_pose){narrow(node->position), quat_normalized(node->rotation),
                            node_pose(node).scale};
}

static void add_joints(stored_model *model, stored_rig *rig) {
    uint16_t count = 0;
    for (size_t i = 0; i < model->desc.node_count; i++) {
        const dio_model_node *node = &model->desc.nodes[i];
        node_role *role = &model->roles[i];
        role->carrier = node->parent ? model->roles[node->parent - 1].carrier : 0;
        if (!role->joint) continue;
        uint32_t parent = role->carrier ? role->carrier - 1u : DIO_NO_JOINT;
        rig->joints[count] = (dio_packet_joint){parent, rest_of(node)};
        rig->outputs[count] = output_of(count, &NO_TRANSFORM);
        name_list_add(&rig->joint_names, node->name);
        role->joint = role->carrier = ++count;
    }
}

static void add_skins(const stored_model *model, stored_rig *rig, uint16_t *first_outputs) {
    uint16_t count = (uint16_t)rig->joint_count;
    for (size_t i = 0; i < model->desc.skin_count; i++) {
        const dio_skin *skin = &model->desc.skins[i];
        first_outputs[i] = count;
        for (size_t at = 0; at < skin->joint_count; at++)
            rig->outputs[count++] =
                output_of(model->roles[skin->joints[at]].joint - 1u,
                          skin->inverse_binds ? &skin->inverse_binds[at] : &NO_TRANSFORM);
    }
}

static void bind_meshes(const dio_scene *scene, stored_model *model, stored_rig *rig,
                        const uint16_t *first_outputs) {
    uint16_t count = 0;
    for (size_t i = 0; i < model->desc.node_count; i++) {
        const dio_model_node *node = &model->desc.nodes[i];
        const dio_mesh_desc *mesh = &mesh_of(scene, node)->desc;
        binding *bound = &model->roles[i].bound;
        *bound = (binding){.first_weight = count, .weight_count = (uint16_t)mesh->target_count};
        if (node->skin && mesh->influences > 0) {
            bound->first_output = first_outputs[node->skin - 1];
            bound->output_count = (uint16_t)model->desc.skins[node->skin - 1].joint_count;
        }
        for (size_t target = 0; target < mesh->target_count; target++, count++) {
            rig->weights[count].rest = node->morph_weights ? node->morph_weights[target] : 0;
            rig->weight_carriers[count] = model->roles[i].carrier;
        }
    }
}

static bool fill_rig(dio_scene *scene, stored_model *model, const dio_model_desc *given) {
    stored_rig *rig = &scene->rigs.items[model->rig];
    uint16_t *first_outputs = dio_calloc(model->desc.skin_count + 1, sizeof *first_outputs);
    bool ready = first_outputs && slots_create(given, &rig->slots) && rig_allocate_arrays(rig);
    if (ready) {
        add_joints(model, rig);
        add_skins(model, rig, first_outputs);
        bind_meshes(scene, model, rig, first_outputs);
        properties_adopt(scene, rig, given);
    } else {
        rig->slots.count = 0; /* so that it lets go of no material */
    }
    dio_free(first_outputs);
    return ready;
}

bool model_build_rig(const subject *about, stored_model *model, const dio_model_desc *given) {
    rig_store *rigs = &about->scene->rigs;
    model->roles = model_allocate(model, given->node_count * sizeof *model->roles);
    if (!model->roles) return REFUSE_MEMORY(about);
    mark_nodes(model, given);
    stored_rig rig;
    if (!count_rig(about, model, &rig)) return false;
    if (rig_curve_count(&rig) == 0) {
        if (given->clip_count == 0) return true;
        rig.weight_count = 1; /* engines need a rig to have something */
    }
    if (!check_room(about, &rigs->pool.ids, 1)) return false;
    model->rig = resource_take(&rigs->pool);
    rigs->items[model->rig] = rig;
    return fill_rig(about->scene, model, given) || REFUSE_MEMORY(about);
}

/* Lengthens `reach` to hold a box under a transform. */
static void reach_to(float *reach, const dio_bounds *box, const dio_affine *affine) {
    for (int corner = 0; corner < 8 && box->min.x <= box->max.x; corner++) {
        double distance = length_of(affine_point(affine, bounds_corner(box, corner)));
        *reach = fmaxf(*reach, (float)fmin(distance, MAX_SCALE));
    }
}

static double largest_scale(const dio_affine *affine) {
    const dio_vec3 *axes = affine->axes;
    return fmax(length_of(widen(axes[0])),
                fmax(length_of(widen(axes[1])), length_of(widen(axes[2]))));
}

/* These two return how much the character at rest scales the mesh. */
static double measure_skinned(stored_rig *rig, const deformation *deforms, uint32_t first_output) {
    double scale = 0;
    for (uint32_t i = 0; i < deforms->joint_limit; i++) {
        const dio_packet_output *output = &rig->outputs[first_output + i];
        const dio_vec3 *columns = output->joint_from_mesh;
        reach_to(&rig->joints[output->joint].reach, &deforms->joint_boxes[i],
                 &(dio_affine){widen(columns[3]), {columns[0], columns[1], columns[2]}});
        dio_affine at_rest = rig_output(rig, first_output + i);
        scale = fmax(scale, largest_scale(&at_rest));
    }
    return scale;
}

static double measure_rigid(stored_rig *rig, const dio_bounds *box, const part_place *place) {
    if (!place->socket) return largest_scale(&place->affine);
    reach_to(&rig->joints[place->socket - 1].reach, box, &place->affine);
    dio_affine joint = rig_output(rig, place->socket - 1u);
    return largest_scale(&joint) * largest_scale(&place->affine);
}

static void measure_part(dio_scene *scene, stored_rig *rig, uint32_t mesh, binding bound,
                         const part_place *place) {
    const deformation *deforms = &scene->meshes.items[mesh].deforms;
    const dio_morph_target *targets = scene->meshes.items[mesh].desc.targets;
    double scale = bound.output_count ? measure_skinned(rig, deforms, bound.first_output)
                                      : measure_rigid(rig, mesh_bounds(scene, mesh), place);
    for (size_t i = 0; i < bound.weight_count; i++) {
        float length = 0;
        reach_to(&length, &deforms->target_extents[i].offsets, &NO_TRANSFORM);
        /* New colours or coordinates show as plainly as moving the whole mesh would. */
        if (morphs_attributes(&targets[i]))
            reach_to(&length, mesh_bounds(scene, mesh), &NO_TRANSFORM);
        rig->weights[bound.first_weight + i].reach = (float)fmin(scale * length, MAX_SCALE);
    }
}

bool model_measure_rig(dio_scene *scene, const stored_model *model) {
    if (!model->rig) return true;
    stored_rig *rig = &scene->rigs.items[model->rig];
    part_place *places = model_place_parts(model);
    if (!places) return false;
    rig_pose_at_start(rig, NULL);
    for (size_t i = 0; i < model->parts.count; i++) {
        uint32_t node = model->parts.items[i].node;
        if (model->parts.items[i].has_mesh)
            measure_part(scene, rig, model->desc.nodes[node].mesh.index, model->roles[node].bound,
                         &places[i]);
    }
    dio_free(places);
    return true;
}
