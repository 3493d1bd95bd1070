// A glowing mesh around a light is its bulb or its shade. The light passes out through its back
// faces.
#ifndef SHADOWS_BULBS_GLSL
#define SHADOWS_BULBS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "scene/transforms.glsl"

bool glows(gpu_object object) {
    if (uses(FEATURE_OVERRIDES) && object.overrides != 0 &&
        (frame.overrides.at[object.overrides].fields & OVERRIDES_EMISSIVE) != 0)
        return frame.overrides.at[object.overrides].emissive != vec3(0);
    return (object_flags(object) & MATERIAL_UNLIT) != 0 ||
           frame.materials.at[object.material].emissive != vec3(0);
}

// The camera is a shadow map's.
bool is_bulb(gpu_camera camera, gpu_object object, gpu_transform transform, gpu_mesh mesh) {
    if (camera.orthographic != 0 || !glows(object)) return false;
    mat4x3 placed = relative_from_object(camera, transform);
    mat3 cofactors = cofactors_of(mat3(placed));
    vec3 light = -placed[3] * cofactors / dot(placed[0], cofactors[0]);
    return all(lessThanEqual(abs(light - mesh.center), mesh.extent));
}

#endif
