#version 460
// Numbers the meshlet instances of more objects than one group of select_lod.comp holds.
#pragma many_views(also)
#define GROUP_SIZE LARGE_GROUP
#include "culling/instances.glsl"

void main() {
    assign_instances();
}
