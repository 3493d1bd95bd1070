#version 460
// Gives each pose a row: a baked one where the eye could not tell, else one to be worked out.
#include "common.glsl"
#define GROUP_SIZE SMALL_GROUP
#include "groups.glsl"
#include "lens.glsl"
#include "playback.glsl"

// Judged from the outermost character, since inner ones are not yet placed.
bool is_bake_fine(gpu_pose pose, gpu_clip clip) {
    gpu_placement root = frame.placements.at[pose.root];
    for (uint depth = 0; root.socket != 0 && depth < MAX_SOCKET_DEPTH; depth++)
        root = frame.placements.at[posing.poses.at[root.socket].root];
    return clip.error <= error_allowance(root, vec3(0), clip.radius) * posing.error;
}

uint64_t work_out_at(uint number, uint quad) {
    uint at = list_append(EXACT_POSES, 0).x;
    posing.exact.at[at] = number;
    list_grow_dispatch(EXACT_POSES, at, at + 1);
    return posing.scratch + 16ul * quad;
}

uint64_t choose_row(uint number, gpu_pose pose, gpu_rig rig) {
    uint quads = rig.row_quads + 3 * rig.joint_count;
    if (pose.rig_and_tracks >> 24 != 0)
        return work_out_at(number, atomicAdd(counts.mixed_quads, quads));
    if (pose.playback.clip_and_repeat == 0) return rig.rest_row;
    gpu_clip clip = playback_clip(pose.playback);
    if (!is_bake_fine(pose, clip)) {
        uint64_t quad = posing.mixed_quads + atomicAdd(counts.exact_quads, uint64_t(quads));
        if (quad + quads <= posing.scratch_quads) return work_out_at(number, uint(quad));
    }
    uint nearest = uint(playback_progress(pose.playback, frame.time) * clip.last_row + 0.5);
    return clip.baked_rows + 16ul * nearest * rig.row_quads;
}

bool is_row_within(uint64_t row, gpu_rig rig, uint64_t first, uint64_t quads) {
    return first != 0 && row >= first && row + 16ul * rig.row_quads <= first + 16 * quads;
}

// The rig or the clip that a row came from may have been freed since, and its number given away.
bool is_still_stored(gpu_kept_row past, gpu_rig rig) {
    if (past.row == rig.rest_row ||
        is_row_within(past.row, rig, posing.past_scratch, posing.past_scratch_quads))
        return true;
    if (past.clip == 0 || past.clip >= posing.clip_limit) return false;
    gpu_clip clip = posing.clips.at[past.clip];
    return is_row_within(past.row, rig, clip.baked_rows, (clip.last_row + 1ul) * clip.row_quads);
}

// A pose with no past counts as still.
uint64_t past_row(uint number, gpu_kept_row now, gpu_rig rig) {
    if (number >= posing.past_pose_limit) return now.row;
    gpu_kept_row past = posing.past_kept_rows.at[number];
    return past.rig == now.rig && is_still_stored(past, rig) ? past.row : now.row;
}

void main() {
    uint number = thread_index();
    if (number >= posing.pose_limit) return;
    gpu_pose pose = posing.poses.at[number];
    gpu_kept_row now =
        gpu_kept_row(0, pose.rig_and_tracks & 0xFFFFFF, playback_clip_number(pose.playback));
    if (now.rig != 0) {
        gpu_rig rig = posing.rigs.at[now.rig];
        posing.rows.at[number] = now.row = choose_row(number, pose, rig);
        if (uses(FEATURE_TEMPORAL))
            posing.rows.at[posing.pose_limit + number] = past_row(number, now, rig);
    }
    if (uses(FEATURE_TEMPORAL)) posing.kept_rows.at[number] = now;
}
