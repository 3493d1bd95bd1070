#version 460
// Gives each pose a palette: a baked one where the eye could not tell, else one to be worked out.
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "animation/playback.glsl"
#include "common/list_sizes.glsl"
#include "common/lists.glsl"
#include "common/workgroup.glsl"
#include "culling/lod_error.glsl"
#include "scene/transforms.glsl"

// Judged from the outermost character, since inner ones are not yet placed.
bool is_bake_fine(gpu_pose pose, gpu_clip clip) {
    gpu_transform root = frame.transforms.at[pose.root];
    for (uint depth = 0; root.socket != 0 && depth < MAX_SOCKET_DEPTH; depth++)
        root = frame.transforms.at[posing.poses.at[root.socket].root];
    return clip.error <= error_allowance(cull_camera, root, vec3(0), clip.radius) * posing.error;
}

uint64_t work_out_at(uint number, uint word) {
    uint at = list_append(EXACT_POSES, 0).x;
    posing.exact.at[at] = number;
    list_grow_dispatch(EXACT_POSES, at, at + 1);
    return posing.scratch + 16ul * word;
}

uint64_t choose_palette(uint number, gpu_pose pose, gpu_rig rig) {
    uint words = rig.palette_words + 3 * rig.joint_count;
    if (pose.rig_and_tracks >> 24 != 0)
        return work_out_at(number, atomicAdd(counts.mixed_words, words));
    if (pose.playback.clip_and_repeat == 0) return rig.rest_palette;
    gpu_clip clip = playback_clip(pose.playback);
    if (!is_bake_fine(pose, clip)) {
        uint64_t word = posing.mixed_words + atomicAdd(counts.exact_words, uint64_t(words));
        if (word + words <= posing.scratch_words) return work_out_at(number, uint(word));
    }
    uint nearest = uint(playback_progress(pose.playback, frame.time) * clip.last_palette + 0.5);
    return clip.baked_palettes + 16ul * nearest * rig.palette_words;
}

bool is_palette_within(uint64_t palette, gpu_rig rig, uint64_t first, uint64_t words) {
    return first != 0 && palette >= first &&
           palette + 16ul * rig.palette_words <= first + 16 * words;
}

// The rig or the clip that a palette came from may have been freed since, and its number given
// away.
bool is_still_stored(gpu_kept_palette previous, gpu_rig rig) {
    if (previous.palette == rig.rest_palette ||
        is_palette_within(previous.palette, rig, posing.previous_scratch,
                          posing.previous_scratch_words))
        return true;
    if (previous.clip == 0 || previous.clip >= posing.clip_limit) return false;
    gpu_clip clip = posing.clips.at[previous.clip];
    return is_palette_within(previous.palette, rig, clip.baked_palettes,
                             (clip.last_palette + 1ul) * clip.palette_words);
}

// A pose with no past counts as still.
uint64_t previous_palette(uint number, gpu_kept_palette now, gpu_rig rig) {
    if (number >= posing.previous_pose_limit) return now.palette;
    gpu_kept_palette previous = posing.previous_kept_palettes.at[number];
    return previous.rig == now.rig && is_still_stored(previous, rig) ? previous.palette
                                                                     : now.palette;
}

void main() {
    uint number = thread_index();
    if (number >= posing.pose_limit) return;
    gpu_pose pose = posing.poses.at[number];
    gpu_kept_palette now =
        gpu_kept_palette(0, pose.rig_and_tracks & 0xFFFFFF, playback_clip_number(pose.playback));
    if (now.rig != 0) {
        gpu_rig rig = posing.rigs.at[now.rig];
        posing.palettes.at[number] = now.palette = choose_palette(number, pose, rig);
        if (uses(FEATURE_TAA))
            posing.palettes.at[posing.pose_limit + number] = previous_palette(number, now, rig);
    }
    if (uses(FEATURE_TAA)) posing.kept_palettes.at[number] = now;
}
