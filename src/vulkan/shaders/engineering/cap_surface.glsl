// The surface that a pixel shows, where that may be a cap.
#ifndef ENGINEERING_CAP_SURFACE_GLSL
#define ENGINEERING_CAP_SURFACE_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "engineering/caps.glsl"
#include "engineering/scalars.glsl"
#include "materials/surface.glsl"
#include "scene/transform_math.glsl"

// One colour for the whole solid: its map's mean, and that of its first vertex.
vec3 solid_color(surface at) {
    const float COARSEST = 16;
    vec3 color = material_of(at).color.rgb;
    if (has_map(at, MAP_COLOR)) {
        lookup where = find_lookup(at, MAP_COLOR);
        color *= textureLod(lookup_sampler(where), vec2(0.5), COARSEST).rgb;
    }
    if ((at.mesh.flags & MESH_COLORS) != 0) color *= unpack_halves(at.mesh.extras.at[0].color).rgb;
    if (sections_are(SECTION_CAP_COLOR)) color = sections.cap_color;
    if (uses(FEATURE_SCALARS) && overrides(at, OVERRIDES_SCALAR)) color = scalar_color(at);
    return overridden_color(at, color);
}

// How much of the pixel the section lines cover. They are fixed to the plane, at a spacing that
// suits the zoom, and differ from part to part. The open meshes of one part share their transform.
float hatching_at(surface at, uint plane, vec3 position, ivec2 pixel) {
    const float LEAST_SPACING = 7, LINES_IN_VIEW = 90;
    uint part = (at.mesh.flags & MESH_SOLID) != 0 ? at.object : hashed(0, at.transform) >> 8;
    vec3 normal = sections.planes[plane].normal, ray = pixel_ray(pixel);
    vec3 across = axes_around(normal) * vec3(sqrt(0.5) * vec2(1, (part & 1) != 0 ? 1 : -1), 0);
    float pixels = max(view.size.y / LINES_IN_VIEW, LEAST_SPACING),
          metres = pixels * clip_w(view.camera, view.camera.focus) / view.camera.pixels_per_meter,
          spacing = exp2(round(log2(metres))) * (1 + 0.3 * (part / 2 % 3));
    // How far across the lines a pixel's step on the screen goes.
    vec3 gradient = across - normal * (dot(across, ray) / dot(normal, ray));
    float pixel_step = length(gradient * mat2x3(across_view(vec2(1, 0)), across_view(vec2(0, 1)))) *
                       clip_w(view.camera, dot(position, view.camera.forward));
    float period = spacing / max(pixel_step, 1e-30), width = pixels / LEAST_SPACING,
          away = abs(fract(dot(from_plane(view.camera, plane, position), across) / spacing) - 0.5);
    float coverage = clamp(width / 2 + 0.5 - away * period, 0, 1);
    return mix(min(width / period, 0.3), coverage, smoothstep(2, 4, period));
}

// Makes it a small flat triangle in the plane, of the default material.
void turn_into_cap(inout surface at, ivec2 pixel) {
    const float HATCH_DARKNESS = 0.6;
    float z;
    uint plane;
    find_section(pixel, z, plane);
    vec3 position = pixel_origin(pixel) + pixel_ray(pixel) * z;
    if (sections_are(SECTION_HATCHED)) at.hatching = hatching_at(at, plane, position, pixel);
    vec3 color = solid_color(at) * (1 - HATCH_DARKNESS * at.hatching);
    at.color = vec4(color / frame.materials.at[0].color.rgb, 1);
    mat3 axes = axes_around(sections.planes[plane].normal) *
                (clip_w(view.camera, z) / view.camera.pixels_per_meter);
    at.transform = gpu_transform(view.camera.eye_high, view.camera.eye_low + position, axes[0],
                                 axes[1], axes[2], 0);
    at.corners = mat3(-1, -1, 0, 2, -1, 0, -1, 2, 0);
    at.barycentrics = vec3(1.0 / 3), at.derivatives = mat2x3(0);
    at.material = at.overrides = at.mesh.flags = at.how.shader = 0;
    at.material_flags &= MATERIAL_UNLIT;
}

surface find_shown_surface(uint64_t depth_id, ivec2 pixel) {
    surface at = find_surface(view.camera, id_of(depth_id), pixel);
    if (is_cap(depth_id, pixel)) turn_into_cap(at, pixel);
    return at;
}

#endif
