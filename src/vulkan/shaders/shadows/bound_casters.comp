#version 460
// Finds the rectangle across the sun that holds the casters of world 0, from the first view's eye.
// It is the most x and y, then the most -x and -y, each as a uint that sorts the same way.
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "scene/members.glsl"

void main() {
    if (thread_index() >= frame.shadow_layout.shared_objects) return;
    uint index = seen_object(thread_index());
    gpu_object object = frame.objects.at[index];
    if (object.mesh == 0 || (object.layers & view.shadow_layers) == 0) return;
    culled_object it = load_culled_object(index);
    if (!is_caster(it) || it.mesh.level_count == 0) return;

    posed_box box = mesh_box(it.how, it.mesh);
    mat4x2 across = transpose(mat2x3(axes_around(-frame.sky_light.to_sun))) *
                    relative_from_object(view.camera, it.transform);
    vec2 center = across * vec4(box.center, 1),
         reach = mat3x2(abs(across[0]), abs(across[1]), abs(across[2])) * box.extent;
    vec4 most = subgroupMax(min(vec4(center + reach, reach - center), 1e18));
    if (!subgroupElect()) return;
    [[unroll]] for (int i = 0; i < 4; i++) {
        uint bound = depth_from_nearness(most[i]);
        if (bound > counts.caster_bounds[i]) atomicMax(counts.caster_bounds[i], bound);
    }
}
