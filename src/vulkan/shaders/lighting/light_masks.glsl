// Finding the lights that reach a point, by separable light masks: see LIGHT_CELL_SIZE. They follow
// Drobot, Improved Culling for Tiled and Clustered Rendering, 2017.
#ifndef LIGHTING_LIGHT_MASKS_GLSL
#define LIGHTING_LIGHT_MASKS_GLSL

#include "common/prelude.glsl"

// The masks of a pixel's column and row, and of a distance's slice, which is a sixth of an octave.
uvec3 light_masks(ivec2 pixel, float z) {
    uvec2 cells = (uvec2(view.size) + LIGHT_CELL_SIZE - 1) / LIGHT_CELL_SIZE,
          cell = uvec2(pixel) / LIGHT_CELL_SIZE;
    uint slice = uint(
        clamp(6 * log2(max(z / view.camera.focus, 1e-9)) + LIGHT_SLICES / 2, 0, LIGHT_SLICES - 1));
    return uvec3(cell.x, cells.x + cell.y, cells.x + cells.y + slice);
}

// The light that a light sends to a point, with the falloff of KHR_lights_punctual.
vec3 punctual_light(gpu_view_light light, vec3 position, out vec3 to_light) {
    to_light = -light.direction;
    if (light.inverse_range < 0) return light.intensity;
    to_light = light.position - position;
    float squared = max(dot(to_light, to_light), 1e-12);
    float reach = squared * light.inverse_range * light.inverse_range;
    to_light *= inversesqrt(squared);
    vec3 chord = light.direction + to_light; // unlike a cosine, it is precise in a narrow cone
    float cone = clamp(dot(chord, chord) * light.cone_scale + light.cone_offset, 0, 1);
    return light.intensity * (clamp(1 - reach * reach, 0, 1) * cone * cone / squared);
}

#endif
