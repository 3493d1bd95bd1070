#version 460
// The motion of billboards, and what skins, morphs and shaders add to that of objects. Few pixels
// have any, and within TAA this code would slow them all. It is kept in pixel sizes, which half
// floats can hold at any scale.
#define ARGUMENT uint groups_across
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/workgroup.glsl"
#include "output/labels.glsl"
#include "post/motion_vectors.glsl"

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

vec3 own_motion_back(uint owner, uint id, ivec2 pixel) {
    if (is_billboard(owner)) return billboard_motion_back(owner - ITEM_BILLBOARD, pixel);
    mat3 before = mat3(relative_from_object(view.camera, load_transform(owner, PREVIOUS)));
    return uses(FEATURES_OF_DEFORMING) && before[0] != vec3(0)
               ? before * deformation_motion_back(id, pixel)
               : vec3(0);
}

void main() {
    const uint SIDE = 8;
    const float FASTEST = 6e4;
    ivec2 pixel = ivec2(uvec2(group_index() % groups_across, group_index() / groups_across) * SIDE +
                        uvec2(index_in_group() % SIDE, index_in_group() / SIDE));
    if (any(greaterThanEqual(pixel, view.size))) return;
    uint index = pixel_index(pixel);
    int top_layer = int(has_blended_layer() && frame.blended_visibility.at[index] != 0);
    [[dont_unroll]] for (int layer = top_layer; layer >= BASE; layer--) {
        uint64_t depth_id = visibility_in_layer(layer, index);
        uint owner = owner_of(depth_id);
        if (owner == 0 || !has_own_motion(owner) || !has_changed(owner)) continue;
        vec3 motion = own_motion_back(owner, id_of(depth_id), pixel) /
                      pixel_size_at(z_of_depth(depth_of(depth_id)));
        motion = clamp(motion, -FASTEST, FASTEST);
        own_motion_at(layer, index) = uvec2(packHalf2x16(motion.xy), packHalf2x16(motion.zz));
    }
}
