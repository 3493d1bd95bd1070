// Scalars, through the view's colour map. base/color_map.c does the same for legends.
#ifndef ENGINEERING_SCALARS_GLSL
#define ENGINEERING_SCALARS_GLSL

#include "common/prelude.glsl"
#include "common/packing.glsl"
#include "materials/surface.glsl"

// From the first corner's, so that equal values stay exactly so.
float scalar_at(surface at) {
    if (overrides(at, OVERRIDES_SCALAR)) return override_of(at).rim.scalar;
    vec3 values = transpose(at.uvs[1])[0];
    return values.x + dot(values.yz - values.x, at.barycentrics.yz);
}

vec3 scalar_color(surface at) {
    float value = scalar_at(at), bands = frame.color_map.bands;
    if (frame.color_map.is_logarithmic != 0) value = log2(max(value, exp2(-126)));
    float share = clamp((value - frame.color_map.start) * frame.color_map.rate, 0, 1);
    if (bands > 0) share = min(floor(share * bands), bands - 1) / max(bands - 1, 1);
    float place = share * (COLOR_MAP_STOPS - 1);
    uint before = min(uint(place), COLOR_MAP_STOPS - 2);
    return decode_srgb(mix(unpackUnorm4x8(frame.color_map.stops[before]).bgr,
                           unpackUnorm4x8(frame.color_map.stops[before + 1]).bgr, place - before));
}

#endif
