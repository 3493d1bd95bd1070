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

void work_out_at(uint number, uint quad) {
    posing.rows.at[number] = posing.scratch + 16ul * quad;
    uint at = list_append(EXACT_POSES, 0).x;
    posing.exact.at[at] = number;
    list_grow_dispatch(EXACT_POSES, at, at + 1);
}

void main() {
    uint number = thread_index();
    if (number >= posing.row_count) return;
    gpu_pose pose = posing.poses.at[row_pose(number)];
    if (pose.rig_and_tracks == 0) return;
    gpu_rig rig = posing.rigs.at[pose.rig_and_tracks & 0xFFFFFF];
    uint quads = rig.row_quads + 3 * rig.joint_count;
    if (pose.rig_and_tracks >> 24 != 0) {
        work_out_at(number, atomicAdd(counts.mixed_quads, quads));
    } else if (pose.playback.clip_and_repeat == 0) {
        posing.rows.at[number] = rig.rest_row;
    } else {
        gpu_clip clip = playback_clip(pose.playback);
        uint nearest =
            uint(playback_progress(pose.playback, row_time(number)) * clip.last_row + 0.5);
        posing.rows.at[number] = clip.baked_rows + 16ul * nearest * rig.row_quads;
        if (is_bake_fine(pose, clip)) return;
        uint64_t quad = posing.mixed_quads + atomicAdd(counts.exact_quads, uint64_t(quads));
        if (quad + quads <= posing.scratch_quads) work_out_at(number, uint(quad));
    }
}
