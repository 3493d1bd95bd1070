// What a view's section planes cut away. Positions are relative to the eye of the camera that is
// given, and sets of planes have a bit for each.
#ifndef ENGINEERING_SECTIONS_GLSL
#define ENGINEERING_SECTIONS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"

#define sections frame.section_planes

bool sections_are(uint flag) {
    return uses(FEATURE_SECTIONS) && (sections.flags & flag) != 0;
}

bool is_cuttable(gpu_object object) {
    return uses(FEATURE_SECTIONS) && (object.layers & sections.uncut_layers) == 0;
}

vec3 from_plane(gpu_camera camera, uint plane, vec3 position) {
    return position - relative_position(camera, sections.planes[plane].point_high,
                                        sections.planes[plane].point_low);
}

// Metres toward what the plane cuts away.
float beyond_plane(gpu_camera camera, uint plane, vec3 position) {
    return dot(sections.planes[plane].normal, from_plane(camera, plane, position));
}

// Planes cut this much deeper, which is more than rounding and snapping can move a surface. So a
// face that lies in a plane is cut away all over.
float cutting_margin(gpu_camera camera, float z) {
    return clip_w(camera, z) / (64 * camera.pixels_per_meter) + 2e-6 * abs(z);
}

uint planes_passed(gpu_camera camera, vec3 position) {
    float margin = cutting_margin(camera, dot(position, camera.forward));
    uint passed = 0;
    for (uint i = 0; i < sections.count; i++)
        passed |= uint(beyond_plane(camera, i, position) > -margin) << i;
    return passed;
}

// Those through which a ray passes toward what is kept.
uint planes_facing(vec3 ray) {
    uint facing = 0;
    for (uint i = 0; i < sections.count; i++)
        facing |= uint(dot(sections.planes[i].normal, ray) < 0) << i;
    return facing;
}

bool is_cut_away(uint passed) {
    return sections_are(SECTION_CUTAWAY) ? passed + 1 == 1u << sections.count : passed != 0;
}

// For a point that lies on one of the planes in `own`: whether the others leave it on the section.
bool is_on_section(uint passed, uint own) {
    return sections_are(SECTION_CUTAWAY) ? is_cut_away(passed | own) : (passed & ~own) == 0;
}

const uint UNCUT = 0, PARTLY_CUT = 1, CUT_AWAY = 2;

uint cut_of_box(gpu_transform transform, vec3 center, vec3 extent) {
    mat4x3 placed = relative_from_object(view.camera, transform);
    vec3 middle = placed * vec4(center, 1);
    mat3 axes = mat3(placed[0] * extent.x, placed[1] * extent.y, placed[2] * extent.z);
    float margin = cutting_margin(view.camera, length(middle) + length(axes[0]) + length(axes[1]) +
                                                   length(axes[2]));
    uint wholly = 0, partly = 0;
    for (uint i = 0; i < sections.count; i++) {
        float beyond = beyond_plane(view.camera, i, middle),
              reach = dot(abs(sections.planes[i].normal * axes), vec3(1));
        wholly |= uint(beyond > reach) << i;
        partly |= uint(beyond + reach > -margin) << i;
    }
    return is_cut_away(wholly) ? CUT_AWAY : is_cut_away(partly) ? PARTLY_CUT : UNCUT;
}

// Whether all of a cuttable object's fragments are needed to find the caps: see caps.glsl. A mesh
// that is not a solid may be one face of one, however far that is from the planes.
bool shapes_caps(gpu_mesh mesh, uint flags, uint cut) {
    return sections_are(SECTION_CAPPED) && !uses(FEATURE_SHADOW_PASS) &&
           mesh.topology == TOPOLOGY_TRIANGLES && (mesh.flags & MESH_TERRAIN) == 0 &&
           (flags & (MATERIAL_BLENDED | MATERIAL_CUTOUT)) == 0 &&
           (cut == PARTLY_CUT || (mesh.flags & MESH_SOLID) == 0);
}

#endif
