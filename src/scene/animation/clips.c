/* From a clip's channels to curves on a model's rig. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

/* Every clip has a curve for every property of the rig, so their product needs a limit. */
enum { MOST_CURVES = 1 << 26, MOST_NUMBERS = 1 << 30 };

static size_t width_of(const stored_model *model, const dio_channel *channel) {
    return channel_width(
        channel, morphs(channel->property) ? model->roles[channel->node].bound.weight_count : 0);
}

/* Neighbouring channels often have the very same times, which are then kept once. */
static bool repeats_times(const dio_clip *clip, size_t i) {
    const dio_channel *channels = clip->channels;
    return i > 0 && channels[i].key_count == channels[i - 1].key_count &&
           memcmp(channels[i].times, channels[i - 1].times,
                  channels[i].key_count * sizeof(float)) == 0;
}

static size_t count_numbers(const stored_model *model, const dio_clip *clip) {
    size_t count = 0;
    for (size_t i = 0; i < clip->channel_count; i++) {
        const dio_channel *channel = &clip->channels[i];
        count += (repeats_times(clip, i) ? 0 : channel->key_count) +
                 width_of(model, channel) * channel_value_count(channel);
    }
    return count;
}

/* Which of the rig's `weights` a channel that moves no joint starts at. */
static size_t first_weight_of(const stored_model *model, const stored_rig *rig,
                              const dio_channel *channel) {
    if (needs_slot(channel->property))
        return rig->weight_count + slot_of_channel(&rig->slots, channel)->first;
    return model->roles[channel->node].bound.first_weight +
           (channel->property == DIO_PROPERTY_WEIGHT ? channel->target : 0);
}

/* The channel's arrays are within `numbers`. */
static void add_curves(const stored_model *model, const stored_rig *rig, const dio_channel *channel,
                       const float *numbers, dio_packet_curve *curves) {
    dio_packet_curve curve = {(uint32_t)channel->key_count, (uint32_t)(channel->times - numbers),
                              (uint32_t)(channel->values - numbers),
                              (uint16_t)width_of(model, channel), (uint16_t)channel->interpolation};
    if (moves_joint(channel->property)) {
        curves[3 * (model->roles[channel->node].joint - 1) + channel->property] = curve;
        return;
    }
    curves += 3 * (size_t)rig->joint_count + first_weight_of(model, rig, channel);
    for (size_t i = 0; i < curve.stride; i++, curve.first_value++) curves[i] = curve;
}

static const float *take_floats(float **end, const float *values, size_t count) {
    float *copy = memcpy(*end, values, count * sizeof *values);
    *end += count;
    return copy;
}

/* `clip` starts with only its least duration, and can be freed even if this fails. */
static bool build_clip(const subject *about, const stored_model *model, const dio_clip *given,
                       stored_clip *clip) {
    const stored_rig *rig = &about->scene->rigs.items[model->rig];
    size_t number_count = count_numbers(model, given);
    if (!check_limit(about, "numbers", number_count, MOST_NUMBERS)) return false;
    dio_channel *channels = dio_calloc(given->channel_count + 1, sizeof *channels);
    dio_packet_curve *curves = dio_calloc(rig_curve_count(rig), sizeof *curves);
    float *numbers = dio_malloc((number_count + 1) * sizeof *numbers), *end = numbers;
    float duration = clip->desc.duration;
    *clip = (stored_clip){{shared_text(given->name), given->channel_count, channels},
                          {0, curves, numbers},
                          model->rig,
                          (uint32_t)number_count};
    if (!channels || !curves || !numbers || (given->name && !clip->desc.name))
        return REFUSE_MEMORY(about);
    for (size_t i = 0; i < given->channel_count; i++) {
        dio_channel *channel = &channels[i];
        *channel = given->channels[i];
        channel->member = channel->property >= DIO_PROPERTY_MATERIAL
                              ? slot_of_channel(&rig->slots, channel)->what.member
                              : NULL;
        clip->has_slots |= needs_slot(channel->property);
        channel->times = repeats_times(given, i)
                             ? channels[i - 1].times
                             : take_floats(&end, channel->times, channel->key_count);
        channel->values = take_floats(&end, channel->values,
                                      width_of(model, channel) * channel_value_count(channel));
        add_curves(model, rig, channel, numbers, curves);
        duration = fmaxf(duration, channel->times[channel->key_count - 1]);
    }
    clip->desc.duration = clip->view.duration = duration;
    return true;
}

/* A list that is outgrown stays, as dio_model_get promises. Doubling keeps their sum linear. */
static bool reserve_list(stored_model *model, size_t count) {
    if (count <= model->clip_capacity) return true;
    size_t capacity = MAX(count, 2 * model->clip_capacity);
    dio_clip *list = model_allocate(model, capacity * sizeof *list);
    if (!list) return false;
    for (size_t i = 0; i < model->desc.clip_count; i++) list[i] = model->desc.clips[i];
    model->desc.clips = list;
    model->clip_capacity = capacity;
    return true;
}

static void install(rig_store *rigs, stored_model *model, const stored_clip *built, size_t count) {
    stored_rig *rig = &rigs->items[model->rig];
    for (size_t i = 0; i < count; i++) {
        uint32_t index = pool_take(&rigs->clip_ids);
        index_set_add(&rigs->clip_ids.changed, index);
        rigs->clips[index] = built[i];
        rigs->clips[index].position = (uint32_t)rig->clips.count;
        rig->clips.items[rig->clips.count++] = index;
        rig_note_moved_joint(rig, &built[i].view);
        name_list_add(&rig->clip_names, built[i].desc.name);
        ((dio_clip *)model->desc.clips)[model->desc.clip_count++] = built[i].desc;
    }
}

bool model_add_clips(const subject *about, stored_model *model, const dio_clip *clips, size_t count,
                     bool keep_durations) {
    if (count == 0) return true;
    rig_store *rigs = &about->scene->rigs;
    stored_rig *rig = &rigs->items[model->rig];
    size_t total = rig->clips.count + count;
    if (!check_limit(about, "clips on a rig of this size", total,
                     MOST_CURVES / rig_curve_count(rig)) ||
        !check_room(about, &rigs->clip_ids, count))
        return false;
    stored_clip *built = dio_calloc(count, sizeof *built);
    bool made = (built && reserve_list(model, total) && ARRAY_RESERVE(&rig->clips, total) &&
                 name_list_reserve(&rig->clip_names, total)) ||
                REFUSE_MEMORY(about);
    for (size_t i = 0; made && i < count; i++) {
        if (keep_durations) built[i].desc.duration = clips[i].duration;
        made = build_clip(PART_OF(about, "clip", i), model, &clips[i], &built[i]);
    }
    if (made) install(rigs, model, built, count);
    for (size_t i = 0; !made && built && i < count; i++) clip_free(&built[i]);
    dio_free(built);
    return made;
}
