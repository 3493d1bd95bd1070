#version 460
// A group for each listed meshlet writes its triangles, with their mean colours and sorting keys.
#undef LEFT_OUT
#define LEFT_OUT (~(FEATURES_OF_NORMALS | FEATURE_EFFECTS | FEATURE_SCALARS))
#define GROUP_SIZE SMALL_GROUP
#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "common/workgroup.glsl"
#include "materials/effects.glsl"
#include "materials/material.glsl"
#include "proxy/sorting.glsl"
#include "scene/transform_math.glsl"
#include "shadows/bulbs.glsl"

uint spread_bits(uint ten) {
    ten = (ten | ten << 16) & 0x030000FF;
    ten = (ten | ten << 8) & 0x0300F00F;
    ten = (ten | ten << 4) & 0x030C30C3;
    return (ten | ten << 2) & 0x09249249;
}

// Emitters go last. Then comes a Morton code whose cells grow with distance, with two bits of size,
// as a large triangle would swell the boxes of small ones (Vinkler and others, Extended Morton
// Codes, 2017).
uint sorting_key(mat3 corners, bool is_emitter) {
    vec3 low = min(corners[0], min(corners[1], corners[2])),
         high = max(corners[0], max(corners[1], corners[2])), middle = (low + high) / 2;
    float reach = uintBitsToFloat(proxy.counters.at[0].reach[final_round()]),
          unit = max(reach / 2000, min(view.camera.focus, reach / 4));
    vec3 warped = sign(middle) * log2(1 + abs(middle) / unit) / log2(1 + reach / unit);
    uvec3 cell = uvec3(clamp(512 + 512 * warped, 0, 1023));
    uint morton = spread_bits(cell.x) << 2 | spread_bits(cell.z) << 1 | spread_bits(cell.y);
    float size = max3(high - low) / (length(middle) + unit);
    return uint(is_emitter) << 31 | uint(size > 0.3) << 30 | morton & 0x3F000000 |
           uint(size > 0.06) << 23 | (morton & 0xFFFFFF) >> 1;
}

float mean_opacity(surface at, float alpha) {
    float opacity = alpha * (1 - THROUGH_GLASS * material_of(at).transmission);
    if (material_is(at, MATERIAL_MASKED)) {
        float mean = at.color.a * material_color(at).a;
        opacity *= has_map(at, MAP_COLOR) ? mean : step(material_of(at).alpha_cutoff, mean);
    }
    if (uses(FEATURE_EFFECTS) && material_is(at, MATERIAL_DISSOLVES))
        opacity *= 1 - surface_dissolve(at).amount;
    return opacity;
}

// The factor turns a texel into the colour there.
gpu_proxy_map color_map(surface at, vec3 color) {
    if (!has_map(at, MAP_COLOR)) return gpu_proxy_map(vec2(0), vec2(0), vec2(0), 0, 0);
    vec4 mean = read_color_map(at);
    at.barycentrics = vec3(1, 0, 0), at.derivatives = mat2x3(-1, 1, 0, -1, 0, 1);
    lookup where = find_lookup(at, MAP_COLOR);
    uint cutoff = packUnorm4x8(vec4(0, 0, 0, material_of(at).alpha_cutoff));
    return gpu_proxy_map(where.uv, where.derivatives[0], where.derivatives[1],
                         pack_rgb9e5(color / max(mean.rgb, 1e-4)),
                         where.image | where.filtering << 17 | cutoff);
}

void write_triangle(uint number, surface at, uint hash) {
    const float PALEST = 0.95; // or light would bounce for ever
    at.barycentrics = vec3(1.0 / 3);
    at.derivatives = mat2x3(-1, 1, 0, -1, 0, 1) * (0.6 / frame.texture_footprint);
    read_attributes(at);
    shading_point p = read_material(at, ivec2(0));
    bool is_unlit = material_is(at, MATERIAL_UNLIT);
    vec3 emission = is_unlit ? p.emission + p.color : p.emission;
    bool is_emitter = emission != vec3(0);
    vec3 albedo =
        is_unlit ? vec3(0)
                 : min(mix(p.color, vec3(1), 0.04 * material_of(at).specular * (1 - p.metallic)),
                       PALEST);

    mat4x3 placed = relative_from_object(proxy_camera(), at.transform);
    mat3 corners;
    [[unroll]] for (int i = 0; i < 3; i++) corners[i] = transform_point(placed, at.corners[i]);
    gpu_proxy_map map = color_map(at, is_unlit ? p.color : albedo);
    if (is_mirrored(at.transform)) {
        corners = mat3(corners[0], corners[2], corners[1]);
        map = gpu_proxy_map(map.corner, map.second_side, map.first_side, map.factor, map.image);
    }
    uint flags = packUnorm4x8(vec4(mean_opacity(at, p.alpha), 0, 0, 0)) | hash << 16 |
                 (material_is(at, MATERIAL_NO_SHADOW) ? TRIANGLE_NO_SHADOW : 0) |
                 (glows(frame.objects.at[at.object]) ? TRIANGLE_GLOWS : 0) |
                 (is_cuttable(frame.objects.at[at.object]) ? TRIANGLE_CUTTABLE : 0) |
                 (is_emitter ? TRIANGLE_IS_EMITTER : 0) | (is_unlit ? TRIANGLE_UNLIT : 0) |
                 (material_is(at, MATERIAL_MASKED) && map.image != 0 ? TRIANGLE_CUTOUT : 0);
    proxy.triangles.at[number] =
        gpu_proxy_triangle(corners[0], flags, corners[1] - corners[0], pack_rgb9e5(albedo),
                           corners[2] - corners[0], pack_rgb9e5(emission));
    proxy.maps.at[number] = map;
    proxy.sorted.at[number] = uvec2(sorting_key(corners, is_emitter), number);
    if (is_emitter) atomicAdd(proxy.counters.at[0].emitter_count, 1);
}

void main() {
    if (group_index() >= min(list_totals(meshlet_list(final_round())).x, proxy.meshlet_capacity))
        return;
    gpu_proxy_meshlet listed = proxy.meshlets.at[group_index()];
    gpu_mesh mesh = frame.meshes.at[frame.objects.at[listed.object].mesh];
    uint triangle = index_in_group(), number = listed.first_triangle + triangle;
    if (triangle < mesh.meshlets.at[listed.meshlet].triangle_count && number < sorted_count())
        write_triangle(
            number,
            find_triangle(gpu_meshlet_instance(listed.object, listed.meshlet), triangle, NOW),
            hashed(0, uvec3(listed.object, listed.meshlet, triangle)));
}
