// The endless grid at one pixel.
#ifndef EDITOR_GRID_GLSL
#define EDITOR_GRID_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/visibility_buffer.glsl"

#define grid frame.grid

// Both change by a pixel as the pixel moves by one. A line's coverage is then a box filter's.
float grid_line(float pixels_away) {
    return clamp(max(grid.width, 1) / 2 + 0.5 - abs(pixels_away), 0, 1) * min(grid.width, 1);
}

// Lines fade in as their cells outgrow this many pixels, and become strong ten times later.
const float SMALLEST_CELL = 5;

float decade_strength(float decades_above_smallest) {
    const float MINOR = 0.4;
    return MINOR * smoothstep(0, 0.8, decades_above_smallest) +
           (1 - MINOR) * smoothstep(1, 1.8, decades_above_smallest);
}

// `spread` is the metres of u and of v in a pixel.
float grid_lines(vec2 uv, vec2 spread) {
    const float DECADES_PER_OCTAVE = 0.30103;
    float too_fine =
        log2(max(spread.x, spread.y) * SMALLEST_CELL / grid.finest_cell) * DECADES_PER_OCTAVE;
    int first = int(clamp(ceil(too_fine), 0, GRID_DECADES - 3));
    float cell = grid.finest_cell, strongest = 0;
    for (int i = 0; i < first; i++) cell *= 10;
    [[unroll]] for (int i = 0; i < 3; i++, cell *= 10) {
        vec2 cells = uv / cell + grid.phases[first + i];
        vec2 away = (cells - round(cells)) * cell / spread;
        strongest = max(strongest, max(grid_line(away.x), grid_line(away.y)) *
                                       decade_strength(first + i - too_fine));
    }
    return strongest;
}

// A little nearer than it is, to lie unbroken on a floor in its own plane. Zero if it is not seen.
uint grid_depth(ivec2 pixel, out float z) {
    vec3 offset = vec3(pixel - view.camera.middle, 1);
    float w = dot(grid.w, offset);
    z = dot(grid.z, offset) / w;
    vec2 slope = abs((grid.z.xy - z * grid.w.xy) / w);
    float nearer = z -
                   min(0.25 * (slope.x + slope.y), 0.1 * abs(z) + 1e3 * view.camera.orthographic) -
                   2e-5 * abs(z);
    return z >= view.camera.near_clip && z < grid.far_clip
               ? depth_from_nearness(clip_nearness(view.camera, nearer))
               : 0;
}

// Display colour, premultiplied.
vec4 grid_color(ivec2 pixel, float z) {
    vec3 offset = vec3(pixel - vec2(view.size - 1) / 2, 1);
    float w = dot(grid.w, offset);
    float steepness = abs(dot(normalize(pixel_ray(pixel - sample_jitter())), grid.normal));
    float fade = view.camera.orthographic != 0 ? smoothstep(0.002, 0.05, steepness)
                                               : smoothstep(0.012, 0.16, steepness);
    fade *= 1 - smoothstep(0.6, 0.95,
                           (z - view.camera.near_clip) / (grid.far_clip - view.camera.near_clip));
    if (fade <= 0) return vec4(0);
    vec2 uv = vec2(dot(grid.u, offset), dot(grid.v, offset)) / w;
    vec2 spread =
        vec2(length(grid.u.xy - uv.x * grid.w.xy), length(grid.v.xy - uv.y * grid.w.xy)) / abs(w);
    vec4 color = vec4(grid.color, 1) * grid.opacity * grid_lines(uv, spread);
    // Axes are half as wide again.
    vec2 from_axes = max(abs(uv + grid.anchor) / spread - grid.width / 4, 0);
    color = mix(color, vec4(grid.u_color, 1), grid.axis_opacity * grid_line(from_axes.y));
    color = mix(color, vec4(grid.v_color, 1), grid.axis_opacity * grid_line(from_axes.x));
    return color * fade;
}

#endif
