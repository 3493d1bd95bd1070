// Ambient occlusion from the depths around a pixel. Its reach is a share of the view, so that it
// needs no setting for the scene's scale.

// The relative position of what a pixel shows. Nothing is far away.
vec3 shown_position(ivec2 pixel) {
    uint index = pixel_index(clamp(pixel, ivec2(0), frame.size - 1));
    uint depth = key_depth(uses(FEATURE_UNPICKABLE)
                               ? nearer_key(frame.pick_keys.at[index], frame.keys.at[index])
                               : frame.pick_keys.at[index]);
    vec2 inside = clamp(pixel, ivec2(0), frame.size - 1);
    return pixel_origin(inside) +
           pixel_ray(inside) *
               (depth != 0 ? distance_from_depth(depth, frame.lens.orthographic != 0) : 1e15);
}

// The same from the half-size distances that ambient.comp leaves, which are of opaque surfaces.
vec3 opaque_position(ivec2 pixel) {
    ivec2 at = clamp(pixel, ivec2(0), frame.size - 1) >> 1;
    uint bits = frame.ambient.at[at.y * ((frame.size.x + 1) / 2) + at.x];
    return pixel_origin(2 * at) + pixel_ray(2 * at) * uintBitsToFloat(bits & ~0xFFu);
}

// The share of the sky that is not hidden. `turn`, from 0 to 1, chooses among sets of taps.
// While `resolving`, other tiles are writing their keys, so those must not be read.
float ambient_visibility(ivec2 pixel, vec3 position, vec3 normal, float turn, bool resolving) {
    const int TAPS = 10;
    const float REACH = 0.05, LEVEL = 0.12, STRENGTH = 2.2;
    float pixels = max(REACH * frame.size.y, 4);
    float metres =
              pixels * lens_w(frame.lens, dot(position, frame.lens.forward)) / frame.lens.scale,
          hidden = 0;
    for (int i = 0; i < TAPS; i++) {
        float out_to = (i + fract(turn * 7.13 + 0.5)) / TAPS,
              angle = 2 * PI * fract(turn + i * 0.381966) - PI;
        vec2 offset = vec2(cos(angle), sin(angle)) * mix(1.5, pixels, out_to * sqrt(out_to));
        ivec2 tap = pixel + to_integers(round(offset));
        vec3 toward =
            ((resolving ? opaque_position(tap) : shown_position(tap)) - position) / metres;
        float squared = dot(toward, toward);
        hidden += max(dot(toward, normal) * inversesqrt(squared + 1e-4) - LEVEL, 0) *
                  clamp(1.3 - squared / 3, 0, 1);
    }
    return 1 / (1 + STRENGTH * hidden / TAPS * (1 + 2 * hidden / TAPS));
}

// From the sixteen half-size values around the pixel, which between them use every set of taps.
float smoothed_ambient(ivec2 pixel, float z) {
    ivec2 size = (frame.size + 1) / 2, first = (pixel - 3) >> 1;
    float tolerance =
        max(lens_w(frame.lens, z) * 0.02 * frame.size.y / frame.lens.scale, 1e-4 * abs(z));
    vec2 sum = vec2(1e-3);
    for (int y = 0; y < 4; y++) {
        [[unroll]] for (int x = 0; x < 4; x++) {
            ivec2 at = clamp(first + ivec2(x, y), ivec2(0), size - 1);
            uint bits = frame.ambient.at[at.y * size.x + at.x];
            sum += vec2((bits & 0xFF) / 255.0, 1) *
                   clamp(2 - abs(uintBitsToFloat(bits & ~0xFFu) - z) / tolerance, 0, 1);
        }
    }
    return sum.x / sum.y;
}
