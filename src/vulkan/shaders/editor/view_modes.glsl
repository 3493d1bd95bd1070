// The view modes other than shaded. Each gives the sRGB colour that the picture should show.
#ifndef EDITOR_VIEW_MODES_GLSL
#define EDITOR_VIEW_MODES_GLSL

#include "common/prelude.glsl"
#include "common/math.glsl"
#include "common/packing.glsl"
#include "common/visibility_buffer.glsl"
#include "materials/surface.glsl"

vec3 rainbow(float turn) {
    return clamp(abs(fract(turn + vec3(0, 2, 1) / 3) * 6 - 3) - 1, 0, 1);
}

vec3 wireframe_color(surface at, float shade) {
    vec3 pixels =
        at.barycentrics /
        max(sqrt(at.derivatives[0] * at.derivatives[0] + at.derivatives[1] * at.derivatives[1]),
            1e-12);
    return mix(vec3(0.05, 0.07, 0.1), vec3(0.85 * shade), clamp(min3(pixels) - 0.1, 0, 1));
}

vec3 lod_color(surface at) {
    uint level = 0;
    while (level + 1 < at.mesh.level_count &&
           at.mesh.levels.at[level + 1].first_meshlet <= at.meshlet)
        level++;
    return mix(rainbow(0.67 * level / max(at.mesh.level_count - 1, 1)), vec3(1), 0.15);
}

vec3 overdraw_color(ivec2 pixel) {
    float heat = min(log2(max(float(view.outline_visibility.at[pixel_index(pixel)]), 1)) / 4, 1);
    return heat < 0.5 ? mix(vec3(0.05, 0.1, 0.45), vec3(0.9, 0.2, 0.15), 2 * heat)
                      : min(vec3(0.9, 0.2, 0.15) + (2 * heat - 1) * vec3(1, 1.4, 0.85), 1);
}

vec3 drawing_color(surface at) {
    const float HATCH_STRENGTH = 0.8;
    float ink = at.mesh.topology == TOPOLOGY_TRIANGLES ? HATCH_STRENGTH * at.hatching : 1;
    return encode_srgb(mix(frame.edge_style.paper, frame.edge_style.color, ink));
}

vec3 inspect_surface(surface at, vec3 position, vec3 normal, vec3 to_eye, ivec2 pixel) {
    float shade = 0.55 + 0.45 * abs(dot(normal, to_eye));
    switch (frame.mode) {
    case MODE_WIREFRAME: return wireframe_color(at, shade);
    case MODE_NORMALS: return 0.5 + 0.5 * normal;
    case MODE_IDS:
        return mix(rainbow(fract(at.object * 0.618034)),
                   vec3(0.5 + scatter_offset(uvec2(at.object, 1)).x), 0.35);
    case MODE_DEPTH:
        return vec3(
            1 / (1 + pow(max(dot(position, view.camera.forward) / view.camera.focus, 1e-9), 2)));
    case MODE_LOD: return lod_color(at) * shade;
    case MODE_DRAWING: return drawing_color(at);
    default: return overdraw_color(pixel);
    }
}

#endif
