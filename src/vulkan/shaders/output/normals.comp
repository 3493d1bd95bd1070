#version 460
// Writes the normal that shading uses at each pixel.
#pragma many_views(also)
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "output/normals.glsl"

void main() {
    uint index = thread_index();
    if (index >= view.size.x * view.size.y) return;
    vec3 normal = normal_at(ivec2(index % view.size.x, index / view.size.x));
    [[unroll]] for (int axis = 0; axis < 3; axis++) view.normals.at[3 * index + axis] =
        normal[axis];
}
