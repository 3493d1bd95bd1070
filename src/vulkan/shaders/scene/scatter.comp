#version 460
// Copies each staged record to its place in a table, 16 bytes a thread.
#define ARGUMENT gpu_scatter job
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"

void main() {
    uint word = thread_index();
    if (word >= job.word_count) return;
    uint index = job.indices.at[word / job.words_each];
    job.table.at[index * job.words_each + word % job.words_each] = job.records.at[word];
}
