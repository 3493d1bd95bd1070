// How much of a source's light reaches a point.
#ifndef SHADOWS_SHADOWS_GLSL
#define SHADOWS_SHADOWS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "shadows/filtering.glsl"
#include "shadows/pages.glsl"

#define batch_maps frame.shadow_layout

// mark_pages.comp must foresee each choice that this makes.
float paged_visibility(gpu_view_light light, shadow_receiver it) {
    float texel = wanted_texel(light, dot(it.position, view.camera.forward), it.is_blended,
                               paging_counts.round),
          inside;
    paged_map map;
    bool is_held = !is_directional(light);
    if (is_directional(light)) {
        int level = level_for(texel);
        do {
            map = clipmap_level(light, level++);
            is_held =
                is_within_clipmap(in_map(map.projection, it.position).xy * map.projection.focal, 0);
        } while (!is_held && level <= last_level());
    } else {
        vec3 away = it.position - light.position;
        map = cube_mip(light, cube_face(away), mip_for(texel, max3(abs(away))));
    }
    return is_held ? filter_shadow(shadow_texels(map, 0), it, light.radius, inside) : 1;
}

// `eye` is what the map's offset counts from.
shadow_texels batch_texels(gpu_shadow_map map, vec3 eye) {
    gpu_camera camera = map.camera;
    gpu_shadow_projection projection = gpu_shadow_projection(
        eye + map.eye_offset, camera.pixels_per_meter, camera.right, camera.middle.x, camera.down,
        camera.orthographic != 0 ? 0 : 1, camera.forward, map.size.x);
    return shadow_texels(paged_map(projection, ivec2(0), 0, 0), uint64_t(map.cast_depths));
}

// A cube's face, or the finest cascade that holds the point, fading into the next toward its edge.
// The shared map comes after the sun's cascades.
float batch_visibility(uint source, gpu_view_light light, shadow_receiver it) {
    uint i = source == SOURCE_SUN
                 ? 0
                 : batch_maps.sun_map_count + CUBE_FACES * (source - batch_maps.first_source);
    if (!is_directional(light)) i += cube_face(it.position - light.position);
    uint end = i + (is_directional(light) ? batch_maps.cascade_count : 1);
    float shadowed = 0, unassigned = 1, for_shared_map = 0;
    while (i < end || for_shared_map > 0) {
        bool is_shared = i == end;
        uint64_t map = is_shared ? uint64_t(frame.shared_map)
                                 : uint64_t(view.shadow_maps) + SHADOW_MAP_SIZE * i;
        uint casters = gpu_shadow_map_array(map).at[0].casters;
        vec3 eye = is_shared
                       ? relative_position(view.camera, frame.shared_map.at[0].camera.eye_high,
                                           frame.shared_map.at[0].camera.eye_low)
                       : vec3(0);
        float inside = float(casters != 0), lit = 1;
        if ((casters & CASTERS_OWN) != 0) {
            shadow_texels from = batch_texels(gpu_shadow_map_array(map).at[0], eye);
            lit = filter_shadow(from, it, light.radius, inside);
            if (!is_directional(light)) return lit;
            inside = clamp(inside / (CASCADE_BORDER * from.map.projection.size), 0, 1);
        }
        if (is_shared) return 1 - shadowed - (inside > 0 ? for_shared_map * (1 - lit) : 0);
        float share = unassigned * inside;
        shadowed += share * (1 - lit);
        unassigned -= share;
        if ((casters & CASTERS_SHARED) != 0) for_shared_map += share * lit;
        i = unassigned > 0 ? i + 1 : end;
    }
    return 1 - shadowed;
}

float light_visibility(uint source, gpu_view_light light, shadow_receiver it) {
    // With an early return, or an `if` below, glslc 2023.2 crashes as it optimises.
    bool is_shadowed = uses(FEATURE_SHADOWS) && light.first_entry != NO_SHADOW;
#if MANY_VIEWS
    return is_shadowed ? batch_visibility(source, light, it) : 1;
#else
    return is_shadowed ? paged_visibility(light, it) : 1;
#endif
}

#endif
