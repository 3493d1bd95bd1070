// Between object, relative and lens space: see interface.h.

vec3 relative_position(gpu_lens lens, vec3 high, vec3 low) {
    precise vec3 relative = (high - lens.eye_high) + (low - lens.eye_low);
    return relative;
}

mat4x3 relative_from_object(gpu_lens lens, gpu_placement placement) {
    return mat4x3(placement.axis_x, placement.axis_y, placement.axis_z,
                  relative_position(lens, placement.origin_high, placement.origin_low));
}

vec3 lens_from_relative(gpu_lens lens, vec3 v) {
    return vec3(dot(lens.right, v) * lens.scale, dot(lens.down, v) * lens.scale,
                dot(lens.forward, v));
}

mat4x3 lens_from_object(gpu_lens lens, gpu_placement placement) {
    mat4x3 m = relative_from_object(lens, placement);
    return mat4x3(lens_from_relative(lens, m[0]), lens_from_relative(lens, m[1]),
                  lens_from_relative(lens, m[2]), lens_from_relative(lens, m[3]));
}

// Precise, so that a corner lands on the same spot for every triangle that shares it.
vec3 transform_point(mat4x3 m, vec3 p) {
    precise vec3 moved = fma(m[0], p.xxx, fma(m[1], p.yyy, fma(m[2], p.zzz, m[3])));
    return moved;
}

// What a lens point's x and y are divided by.
float lens_w(gpu_lens lens, float z) {
    return lens.orthographic != 0 ? 1 : z;
}

float lens_nearness(gpu_lens lens, float z) {
    return lens.orthographic != 0 ? -z : 1 / z;
}

// Brings a distance ahead nearer by as much as `pixels` measure there.
float pulled_nearer(gpu_lens lens, float z, float pixels) {
    float share = pixels / lens.scale;
    return lens.orthographic != 0 ? z - share : z / (1 + share);
}

// The axes without their overall size, which could overflow or vanish in a product of three.
mat3 placement_shape(gpu_placement placement) {
    float size = max3(max(abs(placement.axis_x), max(abs(placement.axis_y), abs(placement.axis_z))));
    return mat3(placement.axis_x, placement.axis_y, placement.axis_z) * (1 / max(size, 1e-37));
}

bool is_mirrored(gpu_placement placement) {
    return determinant(placement_shape(placement)) < 0;
}

// How far this sample is from the centres of the pixels.
vec2 sample_jitter() {
    return vec2(frame.size - 1) / 2 - frame.lens.middle;
}

// The way a pixel looks: one metre further ahead for each unit along it.
vec3 pixel_ray(vec2 pixel) {
    vec2 offset = frame.lens.orthographic != 0 ? vec2(0) : pixel - frame.lens.middle;
    return frame.lens.forward +
           (frame.lens.right * offset.x + frame.lens.down * offset.y) / frame.lens.scale;
}

// Where that ray starts, in relative space.
vec3 pixel_origin(vec2 pixel) {
    vec2 offset = frame.lens.orthographic != 0 ? pixel - frame.lens.middle : vec2(0);
    return (frame.lens.right * offset.x + frame.lens.down * offset.y) / frame.lens.scale;
}
