// Opaque points go into the visibility buffer from a thread each (Schütz, Kerbl and Wimmer,
// Rendering Point Clouds with Compute Shaders and Vertex Order Optimization, 2021).
#ifndef RASTER_POINTS_GLSL
#define RASTER_POINTS_GLSL

#include "common/prelude.glsl"
#include "common/camera.glsl"
#include "common/math.glsl"
#include "common/visibility_buffer.glsl"
#include "raster/fill.glsl"

// In a dense cloud most are hidden, and a read costs far less than an atomic.
void plot_point(uint index, uint64_t depth_id, uint flags) {
    count_overdraw(index);
    if (is_outlined(flags) || depth_id > view.pick_visibility.at[index])
        write_visibility(index, depth_id, flags);
}

// It covers the pixel that it falls in, and those whose centres are in its disc.
void draw_point(vec3 clip, float size, uint id, uint flags) {
    float radius = size / 2;
    vec2 offset = clip.xy / clip_w(view.camera, clip.z), spot = offset + view.camera.middle;
    uint depth =
        depth_from_nearness(clip_nearness(view.camera, pulled_nearer(view.camera, clip.z, size)));
    if (!(clip.z >= view.camera.near_clip && depth >= view.camera.far_depth &&
          all(lessThan(abs(offset), vec2(view.size) / 2 + size))))
        return;
    if (has_raster_flag(flags, IS_CUT) &&
        is_cut_away(planes_passed(view.camera, relative_from_clip(view.camera, clip))))
        return;
    ivec2 own = to_integers(floor(spot + 0.5)),
          low = max(min(to_integers(ceil(spot - radius)), own), 0),
          high = min(max(to_integers(floor(spot + radius)), own), view.size - 1);
    for (ivec2 at = low; at.y <= high.y; at.y++) {
        for (at.x = low.x; at.x <= high.x; at.x++) {
            if (at == own || dot(at - spot, at - spot) < radius * radius)
                plot_point(pixel_index(at), pack_depth_id(depth, id), flags);
        }
    }
}

#endif
