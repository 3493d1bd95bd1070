#version 460
// A group makes the record of each of the views that are drawn together. It takes a viewpoint from
// the job, its own part of each of the first view's buffers, and a copy of that view's counters.
#define ARGUMENT gpu_prepare_job job
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"

void main() {
    uint number = group_index(), thread = index_in_group();
    if (number >= job.count) return;
    gpu_view_array made = gpu_view_array(uint64_t(frame.views) + VIEW_RECORD_SIZE * number);
    uint64_t source = job.viewpoints + uint64_t(job.viewpoint_stride) * number;
    if (thread < VIEWPOINT_SIZE / 16) uvec4_array(made).at[thread] = uvec4_array(source).at[thread];
    if (number > 0 && thread < COUNTERS_SIZE / 16)
        uvec4_array(uint64_t(view.counters) + COUNTERS_SIZE * number).at[thread] =
            uvec4_array(view.counters).at[thread];
    memoryBarrierBuffer();
    barrier();
    if (thread != 0) return;

    made.at[0].source = source;
    if (job.takes_jitter != 0) made.at[0].camera.middle = view.camera.middle;
    // As numbers, since glslc 2023.2 stores a pointer with too small an alignment.
    uint word = VIEWPOINT_SIZE / 8 + 1;
#define TAKE_PART(NAME, type, member, lifetime)                                                    \
    uint64_t_array(made).at[word++] = uint64_t(view.member) + frame.strides.member * number;
    VIEW_BUFFERS(TAKE_PART)
}
