// The true depths of lines and points, which are sorted nearer than they are.
#ifndef RASTER_STROKE_DEPTH_GLSL
#define RASTER_STROKE_DEPTH_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"
#include "scene/transforms.glsl"

// For a texel of any mesh.
uint64_t at_true_depth(uint64_t depth_id) {
    gpu_object object = frame.objects.at[instance_of(id_of(depth_id)).object];
    uint topology = frame.meshes.at[object.mesh].topology;
    if (topology == TOPOLOGY_TRIANGLES) return depth_id;
    float z = pushed_back(view.camera,
                          distance_from_depth(depth_of(depth_id), view.camera.orthographic != 0),
                          max(stroke_width(object.material, topology), 1));
    return pack_depth_id(depth_from_nearness(clip_nearness(view.camera, z)), id_of(depth_id));
}

#endif
