/* Keeping and sending rigs and clips. */
#include "scene/containers/shared.h"
#include "scene/state.h"

#include <diorama/memory.h>

bool rigs_init(rig_store *rigs) {
    return resource_pool_init(&rigs->pool, "rig", 0, (pool_column)POOL_COLUMN(rigs->items)) &&
           pool_init(&rigs->clip_ids,
                     &(pool_layout){"clip", .columns = {POOL_COLUMN(rigs->clips)}});
}

bool rig_allocate_arrays(stored_rig *rig) {
    rig->joints = dio_calloc(rig->joint_count + 1, sizeof *rig->joints);
    rig->outputs = dio_calloc(rig->output_count + 1, sizeof *rig->outputs);
    rig->weights = dio_calloc(rig_weight_total(rig) + 1, sizeof *rig->weights);
    rig->weight_carriers = dio_calloc(rig->weight_count + 1, sizeof *rig->weight_carriers);
    rig->posed.values = dio_malloc(rig_values_size(rig));
    rig->posed.outputs = dio_calloc(rig->output_count + 1, sizeof *rig->posed.outputs);
    rig->posed.mask = dio_malloc(rig_mask_size(rig));
    return rig->joints && rig->outputs && rig->weights && rig->weight_carriers &&
           rig->posed.values && rig->posed.outputs && rig->posed.mask &&
           name_list_reserve(&rig->joint_names, rig->joint_count);
}

void clip_free(stored_clip *clip) {
    shared_release(clip->desc.name);
    dio_free((void *)clip->desc.channels);
    dio_free((void *)clip->view.curves);
    dio_free((void *)clip->view.numbers);
    for (size_t i = 0; i < clip->events.count; i++) shared_release(clip->events.items[i].name);
    dio_free(clip->events.items);
    *clip = (stored_clip){0};
}

static void rig_free(stored_rig *rig) {
    dio_free(rig->joints);
    dio_free(rig->outputs);
    dio_free(rig->weights);
    name_list_free(&rig->joint_names);
    dio_free(rig->weight_carriers);
    slots_free(&rig->slots);
    dio_free(rig->clips.items);
    name_list_free(&rig->clip_names);
    dio_free(rig->spaces.items);
    name_list_free(&rig->space_names);
    dio_free(rig->posed.mask);
    dio_free(rig->posed.values);
    dio_free(rig->posed.outputs);
    *rig = (stored_rig){0};
}

void rigs_free(rig_store *rigs) {
    FOR_EACH_IN(index, &rigs->pool.ids.taken) rig_free(&rigs->items[index]);
    FOR_EACH_IN(index, &rigs->clip_ids.taken) clip_free(&rigs->clips[index]);
    pool_free(&rigs->pool.ids);
    pool_free(&rigs->clip_ids);
}

/* The index is left neither taken nor free, until engines have heard that it is gone. */
static void withdraw(pool *ids, uint32_t index) {
    pool_retire(ids, index);
    index_set_remove(&ids->taken, index);
    index_set_add(&ids->changed, index);
}

static void recycle_withdrawn(pool *ids) {
    FOR_EACH_IN(index, &ids->changed) {
        if (!index_set_has(&ids->taken, index)) pool_recycle(ids, index);
    }
    index_set_clear(&ids->changed);
}

void rig_release(dio_scene *scene, uint32_t index) {
    rig_store *rigs = &scene->rigs;
    if (!index || --rigs->pool.users[index] > 0) return;
    stored_rig *rig = &rigs->items[index];
    for (size_t i = 0; i < rig->clips.count; i++) {
        for (uint32_t clip = rig->clips.items[i], next; clip; clip = next) {
            next = rigs->clips[clip].next_copy;
            clip_free(&rigs->clips[clip]);
            withdraw(&rigs->clip_ids, clip);
        }
    }
    properties_disown(scene, rig);
    rig_free(rig);
    withdraw(&rigs->pool.ids, index);
}

void rigs_forget_changes(rig_store *rigs) {
    recycle_withdrawn(&rigs->pool.ids);
    recycle_withdrawn(&rigs->clip_ids);
}

uint32_t rig_find_joint(const subject *about, const stored_rig *rig, const char *name) {
    if (!CHECK_GIVEN(about, name, "the joint's name")) return DIO_NO_JOINT;
    uint32_t joint = (uint32_t)name_list_find(&rig->joint_names, name);
    if (joint < rig->joint_count) return joint;
    record_unknown_name(about, "joint", name, &rig->joint_names);
    return DIO_NO_JOINT;
}

uint32_t rig_find_clip(const subject *about, const stored_rig *rig, const char *name,
                       size_t position) {
    if (name) position = name_list_find(&rig->clip_names, name);
    if (position < rig->clips.count) return rig->clips.items[position];
    if (name)
        record_unknown_name(about, "clip", name, &rig->clip_names);
    else
        record_unknown_number(about, "clip", position, &rig->clip_names);
    return 0;
}

void rig_pose_at_start(stored_rig *rig, const clip_view *clip) {
    rig_view view = view_of(rig);
    pose_set_rest(&view, rig->posed.values);
    if (clip) pose_blend(&view, clip, 0, NULL, 1, NULL, rig->posed.values);
    pose_outputs(&view, rig->posed.values, rig->posed.outputs);
    rig->posed.character = 0;
}

dio_affine rig_output(const stored_rig *rig, uint32_t output) {
    const pose_matrix *matrix = &rig->posed.outputs[output];
    const float *x = matrix->rows[0], *y = matrix->rows[1], *z = matrix->rows[2];
    return (dio_affine){{x[3], y[3], z[3]},
                        {{x[0], y[0], z[0]}, {x[1], y[1], z[1]}, {x[2], y[2], z[2]}}};
}

binding binding_for(binding bound, const stored_mesh *mesh) {
    if (mesh->desc.influences == 0 || mesh->deforms.joint_limit > bound.output_count)
        bound.output_count = 0;
    if (mesh->desc.target_count != bound.weight_count) bound.weight_count = 0;
    return bound;
}

static void write_rig(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    const stored_rig *rig = &scene->rigs.items[index];
    dio_packet_rig *out = record;
    *out = (dio_packet_rig){index, rig->joint_count, rig->output_count, rig->weight_count};
    out->joints = packet_append(writer, rig->joints, rig->joint_count * sizeof *rig->joints);
    out->outputs = packet_append(writer, rig->outputs, rig->output_count * sizeof *rig->outputs);
    out->weights = packet_append(writer, rig->weights, rig->weight_count * sizeof *rig->weights);
}

dio_section rigs_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->rigs.pool.ids, sizeof(dio_packet_rig), write_rig};
    return packet_write_pool(scene, writer, &section);
}

static void write_clip(dio_scene *scene, packet_writer *writer, uint32_t index, void *record) {
    const stored_clip *clip = &scene->rigs.clips[index];
    const stored_rig *rig = &scene->rigs.items[clip->rig];
    size_t curve_count = rig_curve_count(rig) - rig->slots.float_count;
    dio_packet_clip *out = record;
    *out = (dio_packet_clip){index, clip->rig, clip->view.duration, clip->number_count};
    out->curves = packet_append(writer, clip->view.curves, curve_count * sizeof(dio_packet_curve));
    out->numbers = packet_append(writer, clip->view.numbers, clip->number_count * sizeof(float));
}

dio_section clips_write(dio_scene *scene, packet_writer *writer) {
    section_desc section = {&scene->rigs.clip_ids, sizeof(dio_packet_clip), write_clip};
    return packet_write_pool(scene, writer, &section);
}
