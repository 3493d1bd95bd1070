// Courses of stone blocks on walls, and flagstones on floors, for boxes that lie along the world's
// axes.
void surface(inout dio_surface s) {
    vec3 facing = abs(s.smooth_normal);
    bool is_floor = facing.y > 0.5;
    vec3 across = facing.x > 0.5 ? vec3(0, 0, 1) : vec3(1, 0, 0),
         up = is_floor ? vec3(0, 0, 1) : vec3(0, 1, 0);
    vec2 size = is_floor ? vec2(1.1) : vec2(1, 0.5);
    vec2 at = vec2(dot(s.position, across), dot(s.position, up)) / size;
    at.x += 0.5 * floor(at.y);

    // Each block is bevelled toward its joints.
    float grain = 0.6 * dio_noise(s.position * 3) + 0.4 * dio_noise(s.position * 17);
    vec2 within = fract(at) - 0.5, to_joint = (0.5 - abs(within)) * size;
    vec2 bevel = sign(within) * (1 - smoothstep(0.01, 0.025 + 0.04 * grain, to_joint));
    s.normal = normalize(s.normal + 0.6 * (bevel.x * across + bevel.y * up));

    float mortar = smoothstep(0.004, 0.02, min(to_joint.x, to_joint.y));
    s.color.rgb *= (0.5 + 0.3 * dio_hash(vec3(at, 0)) + 0.3 * grain) * mix(0.4, 1, mortar);
    if (is_floor) s.roughness = 0.6 + 0.3 * grain;
}
