// A chain of ever smaller and blurrier copies of the light, laid out as the depth pyramid is. Level
// -1 is the source.

vec4 blur_texel(uvec2_array source, int level, ivec2 at) {
    ivec2 size = level < 0 ? frame.size : pyramid_size(level);
    at = clamp(at, ivec2(0), size - 1);
    if (level >= 0)
        return unpack_halves(frame.blurs.at[frame.pyramid_offsets[level] + at.y * size.x + at.x]);
    vec4 light = unpack_halves(source.at[pixel_index(at)]);
    return vec4(light.rgb, min(light.a, 1));
}

// `spot` is in the view's pixels.
vec4 blur_bilinear(uvec2_array source, int level, vec2 spot) {
    spot = (spot + 0.5) / (1 << (level + 1)) - 0.5;
    ivec2 first = ivec2(floor(spot));
    vec2 within = spot - first;
    return mix(mix(blur_texel(source, level, first), blur_texel(source, level, first + ivec2(1, 0)),
                   within.x),
               mix(blur_texel(source, level, first + ivec2(0, 1)),
                   blur_texel(source, level, first + 1), within.x),
               within.y);
}
