// Frustum culling, and two-phase occlusion culling (Haar and Aaltonen, GPU-Driven Rendering
// Pipelines, 2015).
#ifndef CULLING_CULLING_GLSL
#define CULLING_CULLING_GLSL

#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "culling/hiz.glsl"
#include "culling/screen_bounds.glsl"
#include "scene/transform_math.glsl"
#include "scene/transforms.glsl"
#include "shadows/batch_casters.glsl"

bool is_large_on_screen(screen_rect rect) {
    return any(greaterThan(8 * (rect.high - rect.low), view.size));
}

// What culling reads of an object.
struct culled_object {
    gpu_transform transform;
    gpu_mesh mesh;
    deformation how;
    uint flags;
    float margin; // pixels that lines and points reach past their corners
    uint cut;     // by sections
    bool shapes_caps;
};

// Whether it would be drawn quite wrongly by the pipelines that there are so far.
bool is_unready(culled_object it) {
    bool blends = (it.flags & MATERIAL_BLENDED & ~MATERIAL_FADED) != 0 ||
                  it.mesh.topology != TOPOLOGY_TRIANGLES;
    uint needs = ((it.mesh.flags & MESH_TERRAIN) != 0 ? uint(FEATURE_TERRAIN) : 0) |
                 (it.mesh.influence_sets > 0 ? uint(FEATURE_SKINS) : 0) |
                 (it.transform.socket != 0 ? uint(FEATURE_SOCKETS) : 0) |
                 ((it.flags & MATERIAL_MASKED) != 0 ? uint(FEATURE_CUTOUTS) : 0) |
                 (blends ? uint(FEATURE_BLENDED_MESHES) : 0);
    return (needs & frame.unready_features) != 0;
}

culled_object load_culled_object(uint index) {
    gpu_object object = frame.objects.at[index];
    culled_object it;
    it.transform = load_transform(index, NOW);
    it.mesh = frame.meshes.at[object.mesh];
    it.how = object_deformation(index, object, NOW);
    it.flags = object_flags(object);
    if (frame.unready_features != 0 && is_unready(it)) it.mesh.level_count = 0;
    it.margin = 0, it.cut = UNCUT, it.shapes_caps = false;
    if (it.mesh.topology != TOPOLOGY_TRIANGLES)
        it.margin = max(stroke_width(object.material, it.mesh.topology), 1) / 2 + 1;
    if (is_cuttable(object)) {
        posed_box box = mesh_box(it.how, it.mesh);
        it.cut = cut_of_box(it.transform, box.center, box.extent);
        it.shapes_caps = shapes_caps(it.mesh, it.flags, it.cut);
    }
    return it;
}

// With room for what a vertex shader does.
gpu_meshlet culled_meshlet(culled_object it, uint number) {
    gpu_meshlet meshlet = it.mesh.meshlets.at[number];
    meshlet.extent += vertex_reach(it.how);
    return meshlet;
}

bool is_caster(culled_object it) {
    return (it.flags & MATERIAL_NO_SHADOW) == 0 && it.mesh.topology == TOPOLOGY_TRIANGLES &&
           it.cut != CUT_AWAY;
}

const uint OUTSIDE = 0, HIDDEN = 1, VISIBLE = 2;

// In the early phase HIDDEN is only a guess from the last frame, which the late phase checks.
// With no last frame, the guess is that large things hide small ones.
uint test_box(uint phase, culled_object it, vec3 center, vec3 extent) {
    if (draws_batch_maps() && !is_caster(it)) return OUTSIDE;
    if (it.cut != UNCUT && !it.shapes_caps && cut_of_box(it.transform, center, extent) == CUT_AWAY)
        return OUTSIDE;
    if (!frame_has(FRAME_CULL_FRUSTUM)) return VISIBLE;
    gpu_camera camera = cull_camera;
    if (it.shapes_caps) camera.far_depth = 0;
    mat4x3 to_clip = clip_from_object(camera, it.transform);
    if (draws_batch_maps() && !may_shade_view(transform_point(to_clip, center),
                                              length(extent) * largest_stretch(it.transform)))
        return OUTSIDE;
    screen_rect rect = box_rect(camera, to_clip, center, extent, it.margin);
    if (!is_in_view(rect)) return OUTSIDE;
    if (IS_ONE_OF_MANY || !frame_has(FRAME_CULL_HIDDEN) || is_outlined(it.flags) || it.shapes_caps)
        return VISIBLE;
    if (phase == PHASE_EARLY) {
        bool large = is_large_on_screen(rect);
        if (!frame_has(FRAME_HAS_HIZ)) return large ? VISIBLE : HIDDEN;
        camera = frame.hiz_camera;
        rect = box_rect(camera, clip_from_object(camera, it.transform), center, extent, 0.5);
        if (!is_in_view(rect)) return large ? VISIBLE : HIDDEN;
    }
    return is_behind_hiz(rect) ? HIDDEN : VISIBLE;
}

#endif
