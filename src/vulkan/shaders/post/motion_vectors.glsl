// Where what a pixel shows was at the view's last draw.
#ifndef POST_MOTION_VECTORS_GLSL
#define POST_MOTION_VECTORS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "materials/sprites.glsl"
#include "materials/surface.glsl"
#include "scene/billboards.glsl"
#include "scene/transforms.glsl"

const float SKY_Z = 1e15;

float z_of_depth(uint depth) {
    return depth != 0 ? distance_from_depth(depth, view.camera.orthographic != 0) : SKY_Z;
}

bool is_billboard(uint owner) {
    return uses(FEATURE_BILLBOARDS) && owner >= ITEM_BILLBOARD;
}

bool has_moving_shader(uint shader) {
    return uses(FEATURE_VERTEX_SHADERS) && shader_with(shader, SHADER_VERTEX) != 0 &&
           (shader_at(shader).flags & SHADER_MOVES) != 0 && frame.seconds_passed != 0;
}

// Whether it has moved, changed its shape or gone since the last draw.
bool has_object_changed(uint index) {
    if (index >= frame.object_limit || history_entry(frame.previous_transforms, index) != 0)
        return true;
    if (uses(FEATURE_SOCKETS) && frame.transforms.at[index].socket != 0) return true;
    gpu_object object = frame.objects.at[index];
    return object.mesh == 0 || frame.meshes.at[object.mesh].version > frame.previous_version ||
           has_moving_shader(frame.materials.at[object.material].shader) ||
           (uses(FEATURES_OF_POSING) && object.pose != 0 &&
            posing.palettes.at[object.pose] != posing.palettes.at[posing.pose_limit + object.pose]);
}

bool has_billboard_changed(uint index) {
    if (index >= blending.billboard_limit || history_entry(frame.previous_billboards, index) != 0)
        return true;
    gpu_billboard record = blending.billboards.at[index];
    uint sprite = record.sprite_and_roll & 0xFFFF;
    return sprite_at(sprite).rate != 0 || has_moving_shader(sprite_at(sprite).shader) ||
           ((record.alpha_and_frame & BILLBOARD_HAS_EXTRA) != 0 &&
            blending.billboard_extras.at[index].parent != 0);
}

// The owner may be one that an earlier draw showed.
bool has_changed(uint owner) {
    if (is_billboard(owner)) return has_billboard_changed(owner - ITEM_BILLBOARD);
    return owner != 0 && has_object_changed(owner);
}

// The next three give the step, in relative space, from where a point is back to where it was.

vec3 billboard_motion_back(uint index, vec2 pixel) {
    billboard now, before;
    load_billboard(index, NOW, now);
    bool existed = load_billboard(index, PREVIOUS, before);
    vec3 planes = vec3(0, 0, 1) * quad_planes(now.quad, pixel);
    if (!existed || planes.z == 0) return vec3(0);
    vec3 moved = (before.quad - now.quad) * vec3(1, clamp(planes.xy / planes.z, -0.5, 1.5));
    return relative_from_clip(view.camera, moved);
}

// Whether one corner's motion will do for all of it, which saves two thirds of the work.
bool is_tiny(surface at) {
    const float PIXELS = 4;
    mat3 clip = corners_in_clip(view.camera, at);
    vec2 span = max(abs(clip[1].xy - clip[0].xy), abs(clip[2].xy - clip[0].xy));
    return max(span.x, span.y) < PIXELS * clip_w(view.camera, clip[0].z);
}

vec3 corner_motion_back(surface at) {
    vec3 motion = vec3(0);
    [[dont_unroll]] for (int i = 0; i < 2; i++) {
        deformation how = object_deformation(at.object, frame.objects.at[at.object], i == 1);
        motion =
            deform_vertex(how, gpu_corner(at.rest_corners[0], at.vertices[0])).position - motion;
    }
    return motion;
}

// Of the point under the pixel, in object space.
vec3 deformation_motion_back(uint id, ivec2 pixel) {
    if (uses(FEATURE_VERTEX_SHADERS)) {
        surface rest = find_rest_triangle(instance_of(id), id % MESHLET_TRIANGLES, NOW);
        rest.corners = rest.rest_corners;
        if (has_vertex_shader(rest.how) && is_tiny(rest)) return corner_motion_back(rest);
    }
    surface now = find_triangle(id, NOW);
    if (now.mesh.topology == TOPOLOGY_TRIANGLES)
        find_barycentrics(corners_in_clip(view.camera, now), now, pixel);
    else
        now.barycentrics = vec3(0.5, 0.5, 0);
    mat3 before = find_triangle(id, PREVIOUS).corners;
    return (before - now.corners) * now.barycentrics;
}

// `position` moves with the triangle that `source_pixel` shows. What has only just been placed has
// no past, and counts as still.
vec3 object_motion_back(uint object, uint id, ivec2 source_pixel, vec3 position) {
    mat4x3 now = relative_from_object(view.camera, load_transform(object, NOW));
    mat4x3 before = relative_from_object(view.camera, load_transform(object, PREVIOUS));
    if (before[0] == vec3(0)) return vec3(0);
    mat3 cofactors = cofactors_of(mat3(now));
    float volume = dot(now[0], cofactors[0]);
    vec3 local = abs(volume) > 1e-30 ? (position - now[3]) * cofactors / volume : vec3(0);
    vec3 motion_back = (before - now) * vec4(local, 1);
    if ((uses(FEATURES_OF_POSING) && frame.objects.at[object].pose != 0) ||
        has_moving_shader(frame.materials.at[frame.objects.at[object].material].shader))
        motion_back += mat3(before) * deformation_motion_back(id, source_pixel);
    return motion_back;
}

// The point under `pixel` at distance `z` is taken to move with what `source_pixel` shows. That
// pixel's own motion would not do: on what turns, the small difference would add up from frame to
// frame.
vec3 motion_back(uint owner, uint id, ivec2 source_pixel, ivec2 pixel, float z) {
    return is_billboard(owner) ? billboard_motion_back(owner - ITEM_BILLBOARD, pixel)
                               : object_motion_back(owner, id, source_pixel,
                                                    pixel_origin(pixel) + pixel_ray(pixel) * z);
}

// Takes a pixel and its z from one camera to another, after a step. Jitter plays no part. The pixel
// comes out far from the view if the point is behind the eye.
vec3 reproject(gpu_camera from, gpu_camera to, vec3 spot, vec3 step) {
    if (spot.z >= SKY_Z && (from.orthographic | to.orthographic) != 0) return spot;
    vec2 across = (spot.xy - view.camera.middle) * clip_w(from, spot.z);
    vec3 point = relative_from_clip(from, vec3(across, spot.z)) + step +
                 relative_position(to, from.eye_high, from.eye_low);
    point = clip_from_relative(to, point);
    float w = clip_w(to, point.z);
    return vec3(w > 0 ? point.xy / w + view.camera.middle : vec2(1e6),
                spot.z >= SKY_Z ? SKY_Z : point.z);
}

#endif
