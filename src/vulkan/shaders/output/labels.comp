#version 460
// Writes a batch's depths and ids, where shade.comp has not.
#pragma many_views(only)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "output/labels.glsl"

void main() {
    uint index = thread_index();
    if (index < view.size.x * view.size.y) write_labels(index, view.visibility.at[index]);
}
