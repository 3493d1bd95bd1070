// Which casters matter to the map of a batch that is being drawn.
#ifndef SHADOWS_BATCH_CASTERS_GLSL
#define SHADOWS_BATCH_CASTERS_GLSL

#include "common/prelude.glsl"
#include "shadows/projection.glsl"

#define own_map gpu_shadow_map_array(view.source).at[0]

// Whether a sphere's shadow may fall on anything that reads this map. `center` is in clip space.
bool may_shade_view(vec3 center, float radius) {
    const float TEXELS_READ_AROUND = WIDEST_PENUMBRA + 4;
    vec4 at = vec4(center.xy / view.camera.pixels_per_meter, center.z, 1);
    radius += TEXELS_READ_AROUND / view.camera.pixels_per_meter;
    float inside = 0;
    [[unroll]] for (uint i = 0; i < CASTER_BOUNDS; i++) {
        inside = min(inside, dot(at, own_map.caster_planes[i]));
    }
    return inside >= -radius &&
           any(greaterThan(abs(at.xy - own_map.finer_square.xy) + radius, own_map.finer_square.zz));
}

#endif
