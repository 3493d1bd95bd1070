/* Rigs and clips. A clip is baked into palettes of matrices when it is first played on its own. */
#include "animation/bake.h"
#include "base/parallel.h"
#include "vulkan/store/store.h"

#include <diorama/memory.h>

#include <stdatomic.h>

_Static_assert(sizeof(gpu_joint) == sizeof(dio_packet_joint) &&
                   sizeof(gpu_output) == sizeof(dio_packet_output) &&
                   sizeof(gpu_weight) == sizeof(dio_packet_weight) &&
                   sizeof(gpu_curve) == sizeof(dio_packet_curve),
               "uploaded as they are");
_Static_assert(CURVE_STEP == DIO_INTERPOLATION_STEP && CURVE_CUBIC == DIO_INTERPOLATION_CUBIC &&
                   NO_JOINT == DIO_NO_JOINT && MAX_SOCKET_DEPTH == DIO_MAX_SOCKET_DEPTH,
               "passed as is");

enum { OUTPUTS_IN_RANGE = 4096 };

static size_t row_size(const rig_view *rig) {
    return rig->output_count * sizeof(pose_matrix) +
           ROUND_UP(rig->weight_count * sizeof(float), 16);
}

static const float *palette_weights(const rig_view *rig, const pose_matrix *palette) {
    return (const float *)(palette + rig->output_count);
}

/* With no clip, the rest pose. `values` is scratch. */
static void fill_row(const rig_view *rig, const clip_view *clip, float time, float *values,
                     pose_matrix *palette) {
    pose_set_rest(rig, values);
    if (clip) pose_blend(rig, clip, time, NULL, 1, NULL, values);
    pose_outputs(rig, values, palette);
    memcpy(palette + rig->output_count, values + pose_value_count(rig) - rig->weight_count,
           rig->weight_count * sizeof(float));
}

/* Joins the parts into one block, for the CPU to keep and the GPU to have a copy of. */
static bool keep_parts(store *scene, kept_data *kept, const data_part *parts, size_t count,
                       size_t *offsets) {
    queue *work = scene->shaders->work;
    size_t size = join_parts(parts, count, NULL, offsets);
    kept->bytes = dio_calloc(MAX(size, 1), 1);
    if (!kept->bytes) return device_out_of_memory(work->gpu);
    join_parts(parts, count, kept->bytes, offsets);
    return queue_upload_new(work, &kept->copy, kept->bytes, size);
}

static void drop_data(store *scene, kept_data *kept) {
    queue_retire(scene->shaders->work, &kept->copy);
    scene->baked_bytes -= kept->baked_bytes;
    kept->baked_bytes = 0;
    queue_retire(scene->shaders->work, &kept->palettes);
    dio_free(kept->bytes);
    kept->bytes = NULL;
}

static bool bake_rest(store *scene, stored_rig *rig) {
    size_t size = row_size(&rig->view);
    pose_matrix *palette = dio_calloc(size + pose_value_count(&rig->view) * sizeof(float), 1);
    if (!palette) return device_out_of_memory(store_gpu(scene));
    fill_row(&rig->view, NULL, 0, (float *)palette + size / sizeof(float), palette);
    bool uploaded = queue_upload_new(scene->shaders->work, &rig->data.palettes, palette, size);
    dio_free(palette);
    return uploaded;
}

static bool store_rig(store *scene, const dio_packet *packet, const dio_packet_rig *change) {
    if (!ARRAY_EXTEND(&scene->rigs, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    stored_rig *rig = &scene->rigs.items[change->index];
    drop_data(scene, &rig->data);
    *rig = (stored_rig){0};
    if (change->output_count == 0 && change->weight_count == 0) return true;
    data_part parts[] = {
        {dio_packet_at(packet, change->joints), change->joint_count * sizeof(gpu_joint)},
        {dio_packet_at(packet, change->outputs), change->output_count * sizeof(gpu_output)},
        {dio_packet_at(packet, change->weights), change->weight_count * sizeof(gpu_weight)}};
    size_t at[COUNT_OF(parts)];
    if (!keep_parts(scene, &rig->data, parts, COUNT_OF(parts), at)) return false;
    const char *bytes = rig->data.bytes;
    rig->view = (rig_view){change->joint_count,           change->output_count,
                           change->weight_count,          (const void *)(bytes + at[0]),
                           (const void *)(bytes + at[1]), (const void *)(bytes + at[2])};
    if (!bake_rest(scene, rig)) return false;
    VkDeviceAddress address = rig->data.copy.address;
    rig->record = (gpu_rig){address + at[0],      address + at[1],
                            address + at[2],      rig->data.palettes.address,
                            change->joint_count,  change->output_count,
                            change->weight_count, (uint)(row_size(&rig->view) / sizeof(vec4))};
    return true;
}

static bool mark_changed(store *scene, uint32_t index) {
    stored_clip *clip = &scene->clips.items[index];
    if (clip->changed) return true;
    clip->changed = true;
    return ARRAY_PUSH(&scene->changed_clips, index) || device_out_of_memory(store_gpu(scene));
}

static bool store_clip(store *scene, const dio_packet *packet, const dio_packet_clip *change) {
    if (!ARRAY_EXTEND(&scene->clips, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    stored_clip *clip = &scene->clips.items[change->index];
    drop_data(scene, &clip->data);
    *clip = (stored_clip){.rig = change->rig};
    if (change->rig == 0) return true;
    const rig_view *rig = &scene->rigs.items[change->rig].view;
    data_part parts[] = {
        {dio_packet_at(packet, change->curves),
         (3 * rig->joint_count + rig->weight_count) * sizeof(gpu_curve)},
        {dio_packet_at(packet, change->numbers), change->number_count * sizeof(float)}};
    size_t at[COUNT_OF(parts)];
    if (!keep_parts(scene, &clip->data, parts, COUNT_OF(parts), at)) return false;
    const char *bytes = clip->data.bytes;
    clip->view =
        (clip_view){change->duration, (const void *)(bytes + at[0]), (const void *)(bytes + at[1])};
    clip->record = (gpu_clip){.curves = clip->data.copy.address + at[0],
                              .numbers = clip->data.copy.address + at[1],
                              .duration = change->duration};
    return mark_changed(scene, change->index);
}

static void write_rigs(const void *context, size_t first, size_t count, void *records,
                       uint32_t *indices) {
    const store_changes *job = context;
    for (size_t i = 0; i < count; i++) {
        indices[i] = ((const dio_packet_rig *)job->changes)[first + i].index;
        ((gpu_rig *)records)[i] = job->scene->rigs.items[indices[i]].record;
    }
}

bool store_rigs(store *scene, const dio_packet *packet) {
    const dio_packet_rig *rigs = dio_packet_at(packet, packet->rigs.offset);
    const dio_packet_clip *clips = dio_packet_at(packet, packet->clips.offset);
    for (size_t i = 0; i < packet->rigs.count; i++)
        if (!store_rig(scene, packet, &rigs[i])) return false;
    for (size_t i = 0; i < packet->clips.count; i++)
        if (!store_clip(scene, packet, &clips[i])) return false;
    return table_update(&scene->tables[TABLE_RIGS], scene->shaders, scene->rigs.count,
                        packet->rigs.count, write_rigs, &(store_changes){scene, rigs});
}

typedef struct row_figures {
    float error, radius;
} row_figures;

typedef struct bake_job {
    const rig_view *rig;
    const clip_view *clip;
    uint32_t last_palette;
    char *palettes;
    row_figures *figures;
    atomic_bool failed;
} bake_job;

/* About the farthest that the joints and weights of one palette put a vertex from where another
 * does. A null palette is the origin. */
static float distance_between(const rig_view *rig, const pose_matrix *a, const pose_matrix *b) {
    float farthest = 0, morphed = 0;
    for (uint32_t joint = 0; joint < rig->joint_count; joint++) {
        float squares[4] = {0};
        for (int i = 0; i < 12; i++) {
            float change = a[joint].rows[i / 4][i % 4] - (b ? b[joint].rows[i / 4][i % 4] : 0);
            squares[i % 4] += change * change;
        }
        float turned = sqrtf((squares[0] + squares[1] + squares[2]) / 2);
        farthest = fmaxf(farthest, sqrtf(squares[3]) + turned * rig->joints[joint].reach);
    }
    for (uint32_t i = 0; i < rig->weight_count; i++)
        morphed += fabsf(palette_weights(rig, a)[i] - (b ? palette_weights(rig, b)[i] : 0)) *
                   rig->weights[i].reach;
    return farthest + morphed;
}

/* A palette stands for the times up to half a palette on either side, so its error is measured
 * there. */
static void bake_range(void *context, size_t begin, size_t end) {
    bake_job *job = context;
    size_t size = row_size(job->rig);
    pose_matrix *between = dio_malloc(size + pose_value_count(job->rig) * sizeof(float));
    if (!between) {
        job->failed = true;
        return;
    }
    float *values = (float *)between + size / sizeof(float),
          step = job->clip->duration / (float)job->last_palette;
    fill_row(job->rig, job->clip, fmaxf((float)begin - 0.5f, 0) * step, values, between);
    for (size_t i = begin; i < end; i++) {
        pose_matrix *palette = (pose_matrix *)(job->palettes + i * size);
        fill_row(job->rig, job->clip, (float)i * step, values, palette);
        float before = distance_between(job->rig, palette, between);
        fill_row(job->rig, job->clip, ((float)i + 0.5f) * step, values, between);
        job->figures[i] = (row_figures){fmaxf(before, distance_between(job->rig, palette, between)),
                                        distance_between(job->rig, palette, NULL)};
    }
    dio_free(between);
}

bool store_bake_clip(store *scene, uint32_t index) {
    stored_clip *clip = &scene->clips.items[index];
    if (clip->data.palettes.block) return true;
    const rig_view *rig = &scene->rigs.items[clip->rig].view;
    size_t size = row_size(rig),
           count = bake_palette_count(clip->view.duration, size, scene->baked_bytes);
    bake_job job = {rig, &clip->view, (uint32_t)count - 1, dio_calloc(count, size),
                    dio_calloc(count, sizeof(row_figures))};
    if (job.palettes && job.figures)
        parallel_for(count, DIVIDE_UP(OUTPUTS_IN_RANGE, rig->output_count + 1), bake_range, &job);
    bool baked = job.palettes && job.figures && !job.failed
                     ? queue_upload_new(scene->shaders->work, &clip->data.palettes, job.palettes,
                                        count * size)
                     : device_out_of_memory(store_gpu(scene));
    for (size_t i = 0; baked && i < count; i++) {
        clip->record.error = fmaxf(clip->record.error, job.figures[i].error);
        clip->record.radius = fmaxf(clip->record.radius, job.figures[i].radius);
    }
    if (bake_is_sparse(clip->view.duration, count))
        clip->record.error = fmaxf(clip->record.error, clip->record.radius);
    clip->data.baked_bytes = baked ? count * size : 0;
    scene->baked_bytes += clip->data.baked_bytes;
    dio_free(job.palettes);
    dio_free(job.figures);
    clip->record.baked_palettes = clip->data.palettes.address;
    clip->record.last_palette = job.last_palette;
    clip->record.palette_words = (uint)(size / sizeof(vec4));
    return baked && mark_changed(scene, index);
}

static void write_clips(const void *context, size_t first, size_t count, void *records,
                        uint32_t *indices) {
    const store *scene = context;
    for (size_t i = 0; i < count; i++) {
        indices[i] = scene->changed_clips.items[first + i];
        ((gpu_clip *)records)[i] = scene->clips.items[indices[i]].record;
    }
}

bool store_changed_clips(store *scene) {
    bool stored = table_update(&scene->tables[TABLE_CLIPS], scene->shaders, scene->clips.count,
                               scene->changed_clips.count, write_clips, scene);
    while (scene->changed_clips.count > 0)
        scene->clips.items[scene->changed_clips.items[--scene->changed_clips.count]].changed =
            false;
    return stored;
}

void store_forget_rigs(store *scene) {
    while (scene->rigs.count > 0) drop_data(scene, &scene->rigs.items[--scene->rigs.count].data);
    while (scene->clips.count > 0) drop_data(scene, &scene->clips.items[--scene->clips.count].data);
    scene->changed_clips.count = 0;
}
