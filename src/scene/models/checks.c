/* Checking a model's descriptor. */
#include "scene/state.h"

#include <stdio.h>

static const stored_mesh *mesh_of(const subject *about, const dio_model_node *node) {
    return &about->scene->meshes.items[node->mesh.index];
}

static bool check_node_index(const subject *about, uint32_t node, const dio_model_desc *desc) {
    return node < desc->node_count ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "it names node %u, but there are %zu nodes", node,
                  desc->node_count);
}

static bool check_skin(const subject *about, const dio_skin *skin, const dio_model_desc *desc) {
    if (!check_array(about, "joints", skin->joints, skin->joint_count, 3 * DIO_MAX_JOINTS))
        return false;
    for (size_t i = 0; i < skin->joint_count; i++) {
        if (!check_node_index(about, skin->joints[i], desc)) return false;
        const dio_affine *bind = skin->inverse_binds ? &skin->inverse_binds[i] : NULL;
        if (bind && !(floats_within(bind->axes, sizeof bind->axes, MAX_SCALE) &&
                      length_of(bind->origin) <= MAX_SCALE))
            return REFUSE(about, DIO_ERROR_ARGUMENT,
                          "inverse bind %zu is not finite, or is beyond %g", i, MAX_SCALE);
    }
    return true;
}

static bool check_node_skin(const subject *about, const dio_model_node *node,
                            const dio_model_desc *desc) {
    if (node->skin == 0) return true;
    if (node->skin > desc->skin_count)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "it names skin %u, but there are %zu skins",
                      node->skin - 1, desc->skin_count);
    uint32_t limit = mesh_of(about, node)->deforms.joint_limit;
    size_t joint_count = desc->skins[node->skin - 1].joint_count;
    return limit <= joint_count ||
           REFUSE(about, DIO_ERROR_ARGUMENT, "its mesh names joint %u, but skin %u has %zu joints",
                  limit - 1, node->skin - 1, joint_count);
}

static bool check_node_materials(const subject *about, const dio_model_node *node,
                                 size_t variant_count) {
    const pool *materials = &about->scene->materials.pool.ids;
    for (size_t i = 0; node->variant_materials && i < variant_count; i++)
        if (!CHECK_OPTIONAL_ID(about, materials, node->variant_materials[i])) return false;
    return CHECK_OPTIONAL_ID(about, materials, node->material);
}

static bool check_node(const subject *about, const dio_model_node *node,
                       const dio_model_desc *desc) {
    if (node->parent > about->position)
        return REFUSE(about, DIO_ERROR_ARGUMENT, "its parent, node %u, does not come before it",
                      node->parent - 1);
    return check_pose(about, &POSE_OF(node)) &&
           CHECK_OPTIONAL_ID(about, &about->scene->meshes.pool.ids, node->mesh) &&
           check_node_materials(about, node, desc->variant_count) &&
           check_node_skin(about, node, desc) &&
           (!node->morph_weights ||
            check_floats(about, "morph_weights", node->morph_weights,
                         mesh_of(about, node)->desc.target_count * sizeof(float), -MAX_SCALE,
                         MAX_SCALE)) &&
           (!node->camera || check_camera(about, node->camera)) &&
           (!node->light || check_light(about, node->light));
}

static bool check_times(const subject *about, const dio_channel *channel) {
    const float *times = channel->times;
    if (channel->key_count == 0) return REFUSE(about, DIO_ERROR_ARGUMENT, "it has no keys");
    if (!check_array(about, "key times", times, channel->key_count, INT32_MAX) ||
        !check_floats(about, "a key time", times, channel->key_count * sizeof *times, -MAX_SCALE,
                      MAX_SCALE))
        return false;
    for (size_t key = 1; key < channel->key_count; key++)
        if (times[key] < times[key - 1])
            return REFUSE(about, DIO_ERROR_ARGUMENT,
                          "key times are out of order: key %zu is at %g s, after one at %g s", key,
                          times[key], times[key - 1]);
    return true;
}

static bool check_member(const subject *about, const dio_channel *channel) {
    return animatable_of(channel).exists ||
           (CHECK_GIVEN(about, channel->member, "its member") &&
            REFUSE(about, DIO_ERROR_ARGUMENT, "there is no member \"%.*s\" to animate",
                   quoted_length(channel->member), channel->member));
}

static bool check_animated_node(const subject *about, const dio_channel *channel,
                                const dio_model_node *node) {
    size_t target_count = mesh_of(about, node)->desc.target_count;
    const char *lack = NULL;
    if (morphs(channel->property) && target_count == 0) lack = "morph targets";
    if (channel->property == DIO_PROPERTY_LIGHT && !node->light) lack = "light";
    if (channel->property == DIO_PROPERTY_CAMERA && !node->camera) lack = "camera";
    if (lack) return REFUSE(about, DIO_ERROR_ARGUMENT, "node %u has no %s", channel->node, lack);
    return channel->property != DIO_PROPERTY_WEIGHT ||
           check_choice(about, "target", channel->target, (uint32_t)target_count - 1);
}

static bool check_owner(const subject *about, const dio_channel *channel,
                        const dio_model_desc *desc) {
    if (channel->property == DIO_PROPERTY_MATERIAL)
        return CHECK_ID(about, &about->scene->materials.pool.ids, channel->material);
    return check_node_index(about, channel->node, desc) &&
           check_animated_node(about, channel, &desc->nodes[channel->node]);
}

static bool check_channel(const subject *about, const dio_channel *channel,
                          const dio_model_desc *desc) {
    if (!check_choice(about, "property", channel->property, DIO_PROPERTY_CAMERA) ||
        !check_member(about, channel) || !check_owner(about, channel, desc) ||
        !check_choice(about, "interpolation", channel->interpolation, DIO_INTERPOLATION_CUBIC) ||
        !check_times(about, channel) || !CHECK_GIVEN(about, channel->values, "the array of values"))
        return false;
    size_t width =
        channel_width(channel, morphs(channel->property)
                                   ? mesh_of(about, &desc->nodes[channel->node])->desc.target_count
                                   : 0);
    size_t count = width * channel_value_count(channel);
    size_t fault = first_outside(channel->values, count, -MAX_SCALE, MAX_SCALE);
    return fault == count ||
           CHECK_RANGE(about, "a key's value", channel->values[fault], -MAX_SCALE, MAX_SCALE);
}

static bool check_clip(const subject *about, const dio_clip *clip, const dio_model_desc *desc) {
    if (!check_array(about, "channels", clip->channels, clip->channel_count, INT32_MAX))
        return false;
    char part[48];
    snprintf(part, sizeof part, "clip %zu: channel", about->position);
    for (size_t i = 0; i < clip->channel_count; i++)
        if (!check_channel(PART_OF(about, part, i), &clip->channels[i], desc)) return false;
    return true;
}

bool check_model(const subject *about, const dio_model_desc *desc) {
    bool good = check_array(about, "nodes", desc->nodes, desc->node_count, DIO_MAX_OBJECTS - 1) &&
                check_array(about, "skins", desc->skins, desc->skin_count, 3 * DIO_MAX_JOINTS) &&
                check_array(about, "clips", desc->clips, desc->clip_count, POOL_MAX_ITEMS) &&
                check_array(about, "variants", desc->variants, desc->variant_count, UINT16_MAX);
    for (size_t i = 0; good && i < desc->variant_count; i++)
        good = CHECK_GIVEN(PART_OF(about, "variant", i), desc->variants[i], "its name");
    for (size_t i = 0; good && i < desc->skin_count; i++)
        good = check_skin(PART_OF(about, "skin", i), &desc->skins[i], desc);
    for (size_t i = 0; good && i < desc->node_count; i++)
        good = check_node(PART_OF(about, "node", i), &desc->nodes[i], desc);
    for (size_t i = 0; good && i < desc->clip_count; i++)
        good = check_clip(PART_OF(about, "clip", i), &desc->clips[i], desc);
    return good;
}
