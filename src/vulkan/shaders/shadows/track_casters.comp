#version 460
// Notes the sphere of each caster, and lists the old and the new one of each that has changed.
#define GROUP_SIZE LARGE_GROUP
#include "common/prelude.glsl"
#include "animation/deform.glsl"
#include "common/math.glsl"
#include "common/workgroup.glsl"
#include "culling/culling.glsl"
#include "scene/billboards.glsl"
#include "scene/members.glsl"
#include "scene/transform_math.glsl"
#include "shadows/bulbs.glsl"
#include "shadows/pages.glsl"

uint hash_pose(uint hash, culled_object it) {
    for (uint i = 0; is_morphed(it.how) && i < it.mesh.target_count; i++)
        hash = hashed(hash, floatBitsToUint(morph_weight(it.how, i)));
    for (uint i = 0; is_skinned(it.how) && i < it.mesh.joint_box_count; i++) {
        mat4x3 joint =
            transpose(skinning_matrix(packUint2x32(it.how.skin), it.mesh.joint_boxes.at[i].joint));
        hash = hashed(hashed(hashed(hashed(hash, joint[0]), joint[1]), joint[2]), joint[3]);
    }
    return hash;
}

uint hashed(uint hash, gpu_uv_transform uv) {
    return hashed(hashed(hash, vec3(uv.u_axis, uv.offset.x)), vec3(uv.v_axis, uv.offset.y));
}

// All that says where light passes through it.
uint hash_holes(uint hash, gpu_object object) {
#define material frame.materials.at[object.material]
#define override frame.overrides.at[object.overrides]
    gpu_map map = material.maps[MAP_COLOR];
    hash = hashed(hash, uvec3(map.image, map.sampler_and_set, frame.texture_version));
    hash = hashed(hash, map.transform);
    hash = hashed(hash, vec3(material.color.a, material.alpha_cutoff, material.transmission));
    hash = hashed(hash, vec3(material.dissolve.amount, material.dissolve.scale, 0));
    if (!uses(FEATURE_OVERRIDES) || object.overrides == 0) return hash;
    hash = hashed(hashed(hash, override.uv), uvec3(override.image, override.fields, 0));
    return hashed(hash, vec3(override.opacity, override.dissolve.amount, override.dissolve.scale));
#undef material
#undef override
}

// Motion of less than about a texel is not worth drawing again for.
uint hash_shader(uint hash, uint shader, uint overrides, float reach, vec4 sphere) {
    float nearest = length(relative_position(view.camera, sphere.xyz, vec3(0))) - sphere.w;
    bool shows = reach * view.camera.pixels_per_meter > clip_w(view.camera, nearest);
    hash = hashed(hash, uvec3(shader, shader_at(shader).version, frame.texture_version));
    if (shows && (shader_at(shader).flags & SHADER_MOVES) != 0)
        hash = hashed(hash, floatBitsToUint(frame.shader_time));
    for (int i = 0; overrides != 0 && i < 4; i++) {
        vec4 value = frame.overrides.at[overrides].parameters[i];
        hash = hashed(hashed(hash, value.xyz), floatBitsToUint(value.w));
    }
    return hash;
}

uint describe_object(uint member, out vec4 sphere) {
    if (member >= view.objects_seen.count) return 0;
    uint index = seen_object(member);
    gpu_object object = frame.objects.at[index];
    if (object.mesh == 0 || (object.layers & view.shadow_layers) == 0) return 0;
    culled_object it = load_culled_object(index);
    if (!is_caster(it) || it.mesh.level_count == 0) return 0;
    posed_box box = mesh_box(it.how, it.mesh);
    mat3 axes = mat3(it.transform.axis_x, it.transform.axis_y, it.transform.axis_z);
    sphere = vec4(it.transform.origin_high + (it.transform.origin_low + axes * box.center),
                  length(box.extent) * largest_stretch(it.transform));
    uint holes = it.flags & (MATERIAL_CUTOUT | MATERIAL_BLENDED);
    uint hash = hashed(hashed(index, it.transform),
                       uvec3(object.mesh, it.mesh.version, holes | uint(glows(object))));
    if (it.cut != UNCUT) hash = hashed(hash, sections.hash);
    bool shades_holes = holes != 0 && (it.flags & MATERIAL_HAS_SHADER) != 0;
    if (shades_holes || has_vertex_shader(it.how))
        hash = hash_shader(
            hash, frame.materials.at[object.material].shader, object.overrides,
            shades_holes ? sphere.w : vertex_reach(it.how) * largest_stretch(it.transform), sphere);
    return hash_pose(holes != 0 ? hash_holes(hashed(hash, it.flags), object) : hash, it) | 1;
}

uint describe_billboard(uint member, out vec4 sphere) {
    if (!uses(FEATURE_LIT_SPRITES) || member >= view.billboards_seen.count) return 0;
    // From the world's origin, and aslant, so that no usual billboard is edge on.
    gpu_camera fixed_camera =
        shadow_camera(orthographic_projection(normalize(vec3(0.37, 0.61, 0.83)), vec3(0), 1, 1), 0);
    fixed_camera.eye_high = fixed_camera.eye_low = vec3(0);
    uint index = seen_billboard(member);
    billboard one;
    if (!load_billboard(fixed_camera, index, NOW, one) || !casts_shadows(one, view.shadow_layers))
        return 0;
    gpu_sprite sprite = sprite_at(one.sprite);
    vec3 pivot = one.quad * vec3(1, 0.5 + sprite.pivot.x, 0.5 - sprite.pivot.y);
    sphere = vec4(relative_from_clip(fixed_camera, pivot),
                  one.size * length(abs(sprite.pivot) + 0.5) + 4 * one.reach);
    gpu_billboard record = blending.billboards.at[index];
    uint hash = hashed(hashed(hashed(index, one.quad[0]), one.quad[1]), one.quad[2]);
    hash = hashed(hash, uvec3(record.position_rest, one.sheet_frame, frame.texture_version));
    hash = hashed(hashed(hash, uvec3(sprite.sheet, sprite.flags)), sprite.image);
    hash = hashed(hash, vec3(one.tint.a, sprite.alpha_cutoff, sprite.filtering));
    if (sprite.shader != 0) hash = hash_shader(hash, sprite.shader, 0, sphere.w, sphere);
    uint parent = (record.alpha_and_frame & BILLBOARD_HAS_EXTRA) != 0
                      ? blending.billboard_extras.at[index].parent
                      : 0;
    return (parent != 0 ? hashed(hash, load_transform(parent, NOW)) : hash) | 1;
}

void list_change(vec4 sphere) {
    if (paging_counts.changes > MOST_CHANGES) return;
    uint at = atomicAdd(paging_counts.changes, 1);
    if (at < MOST_CHANGES) paging.changed_spheres.at[at] = sphere;
}

void main() {
    const float ROUNDING = 1e-6;
    uint number = thread_index();
    if (number >= paging.sphere_count) return;
    vec4 sphere;
    uint tag = number < paging.first_billboard
                   ? describe_object(number, sphere)
                   : describe_billboard(number - paging.first_billboard, sphere),
         before = paging.caster_tags.at[number];
    if (tag == before) return;
    sphere =
        tag != 0 ? vec4(sphere.xyz, 1.001 * sphere.w + ROUNDING * max3(abs(sphere.xyz))) : vec4(0);
    // One sphere will do for a thing that has hardly moved.
    vec4 old = paging.spheres.at[number];
    float moved = distance(old.xyz, sphere.xyz);
    bool is_near = before != 0 && tag != 0 && moved < sphere.w;
    if (before != 0 && !is_near) list_change(old);
    if (tag != 0) list_change(is_near ? vec4(sphere.xyz, max(sphere.w, old.w + moved)) : sphere);
    paging.spheres.at[number] = sphere;
    paging.caster_tags.at[number] = tag;
}
