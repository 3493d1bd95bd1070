// What the two passes of edges ask of an object.
#ifndef ENGINEERING_EDGES_GLSL
#define ENGINEERING_EDGES_GLSL

#include "common/prelude.glsl"
#include "culling/culling.glsl"
#include "raster/segments.glsl"

#define style frame.edge_style

screen_rect edges_rect(culled_object it, posed_box box) {
    return box_rect(view.camera, clip_from_object(view.camera, it.transform), box.center,
                    box.extent, line_reach(style.width) + 1);
}

// The edges of a small object would be only a blot, so they fade out; the sooner, the more it has.
// That also bounds the work for each pixel, as edges have no LODs.
float edges_strength(culled_object it, posed_box box) {
    const float EDGES_IN_PIXEL = 128, SMALLEST = 2, LARGEST = 16;
    float radius = length(box.extent) * largest_stretch(it.transform),
          z = transform_point(clip_from_object(view.camera, it.transform), box.center).z - radius;
    float pixels = 2 * radius * view.camera.pixels_per_meter / clip_w(view.camera, max(z, 1e-20));
    return clamp(pixels / clamp(sqrt(it.mesh.edge_count / EDGES_IN_PIXEL), SMALLEST, LARGEST) - 1,
                 0, 1);
}

#endif
