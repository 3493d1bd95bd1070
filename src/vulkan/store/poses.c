/* What each character plays. Most need one record; those that mix also have a list of tracks. */
#include "vulkan/store/store.h"

_Static_assert(REPEAT_ONCE == DIO_REPEAT_ONCE && REPEAT_PING_PONG == DIO_REPEAT_PING_PONG,
               "passed as is");

enum { MAX_TRACKS = 255 };

static gpu_playback playback_record(const store *scene, const dio_packet_track *track) {
    if (track->clip == 0) return (gpu_playback){0};
    double duration = scene->clips.items[track->clip].view.duration;
    double phase = duration > 0 ? track->offset / duration : 0;
    return (gpu_playback){
        .start = to_ticks(track->start),
        .rate = duration > 0 ? to_rate(track->speed / duration) : 0,
        .phase = (float)(track->repeat == DIO_REPEAT_ONCE ? phase : phase - 2 * floor(phase / 2)),
        .clip_and_repeat = track->clip | track->repeat << 30};
}

static bool mixes(const dio_packet_pose *pose, const dio_packet_track *tracks) {
    if (pose->track_count != 1) return pose->track_count > 1;
    bool whole = tracks->weights[1] == 1 && (tracks->fade_duration == 0 || tracks->weights[0] == 1);
    return !whole || tracks->mask || tracks->clip == 0 || tracks->additive;
}

static bool upload_tracks(store *scene, const dio_packet *packet, const dio_packet_pose *pose,
                          buffer *out) {
    const dio_packet_track *tracks = dio_packet_at(packet, pose->tracks);
    const rig_view *rig = &scene->rigs.items[pose->rig].view;
    gpu_track records[MAX_TRACKS];
    data_part parts[1 + 2 * MAX_TRACKS];
    size_t at[1 + 2 * MAX_TRACKS], count = 1 + 2 * (size_t)pose->track_count;
    parts[0] = (data_part){records, pose->track_count * sizeof(gpu_track)};
    for (size_t i = 0; i < pose->track_count; i++) {
        size_t mask_size = (rig->joint_count + rig->weight_count) * sizeof(float);
        parts[1 + 2 * i] =
            (data_part){dio_packet_at(packet, tracks[i].mask), tracks[i].mask ? mask_size : 0};
        parts[2 + 2 * i] =
            (data_part){dio_packet_at(packet, tracks[i].values),
                        tracks[i].values ? pose_value_count(rig) * sizeof(float) : 0};
    }
    queue *work = scene->shaders->work;
    if (!buffer_create(&work->memory, MEMORY_DEVICE, join_parts(parts, count, NULL, at), out))
        return false;
    for (size_t i = 0; i < pose->track_count; i++)
        records[i] = (gpu_track){.playback = playback_record(scene, &tracks[i]),
                                 .fade_start = to_ticks(tracks[i].fade_start),
                                 .mask = tracks[i].mask ? out->address + at[1 + 2 * i] : 0,
                                 .values = tracks[i].values ? out->address + at[2 + 2 * i] : 0,
                                 .weights = {tracks[i].weights[0], tracks[i].weights[1]},
                                 .fade_duration = tracks[i].fade_duration,
                                 .additive = tracks[i].additive};
    for (size_t i = 0; i < count; i++)
        if (!queue_upload(work, out, at[i], parts[i].data, parts[i].size)) return false;
    return true;
}

/* Adds the scratch that the pose may need to the store's totals, or takes it away. */
static void count_scratch(store *scene, const stored_pose *pose, int64_t change) {
    *(pose->tracks.block ? &scene->mixed_words : &scene->unmixed_words) += change * pose->words;
}

static bool prepare_pose(store *scene, const dio_packet *packet, const dio_packet_pose *change) {
    if (change->track_count > MAX_TRACKS)
        return dio_engine_fail(store_gpu(scene)->engine, DIO_ERROR_LIMIT,
                               "a pose has %u tracks, past the limit of %d", change->track_count,
                               MAX_TRACKS);
    if (!ARRAY_EXTEND(&scene->poses, change->index + 1))
        return device_out_of_memory(store_gpu(scene));
    if (!table_mark(&scene->tables[TABLE_POSES], store_gpu(scene), change->index, change->rig != 0))
        return false;
    stored_pose *pose = &scene->poses.items[change->index];
    count_scratch(scene, pose, -1);
    queue_retire(scene->shaders->work, &pose->tracks);
    pose->words = 0;
    if (change->rig == 0 || change->track_count == 0) return true;
    const dio_packet_track *tracks = dio_packet_at(packet, change->tracks);
    bool ready = mixes(change, tracks) ? upload_tracks(scene, packet, change, &pose->tracks)
                                       : store_bake_clip(scene, tracks->clip);
    const gpu_rig *rig = &scene->rigs.items[change->rig].record;
    pose->words = rig->palette_words + 3 * rig->joint_count;
    count_scratch(scene, pose, +1);
    return ready;
}

static void write_poses(const void *context, size_t first, size_t count, void *records,
                        uint32_t *indices) {
    const store_changes *job = context;
    const dio_packet *packet = job->changes;
    const dio_packet_pose *changes =
        (const dio_packet_pose *)dio_packet_at(packet, packet->poses.offset) + first;
    for (size_t i = 0; i < count; i++) {
        gpu_pose record = {.root = changes[i].root, .rig_and_tracks = changes[i].rig};
        const stored_pose *pose = &job->scene->poses.items[changes[i].index];
        if (pose->tracks.block) {
            record.playback.start = (int64_t)pose->tracks.address;
            record.rig_and_tracks |= changes[i].track_count << 24;
        } else if (pose->words > 0) {
            record.playback = playback_record(job->scene, dio_packet_at(packet, changes[i].tracks));
        }
        ((gpu_pose *)records)[i] = record;
        indices[i] = changes[i].index;
    }
}

bool store_poses(store *scene, const dio_packet *packet) {
    const dio_packet_pose *changes = dio_packet_at(packet, packet->poses.offset);
    for (size_t i = 0; i < packet->poses.count; i++)
        if (!prepare_pose(scene, packet, &changes[i])) return false;
    return store_changed_clips(scene) &&
           table_update_marked(&scene->tables[TABLE_POSES], scene->shaders, packet->poses.count,
                               write_poses, &(store_changes){scene, packet});
}

void store_forget_poses(store *scene) {
    while (scene->poses.count > 0)
        queue_retire(scene->shaders->work, &scene->poses.items[--scene->poses.count].tracks);
    scene->mixed_words = scene->unmixed_words = 0;
}
