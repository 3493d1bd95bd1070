// Rippling water on a level plane, whose material has a transmission of 1 and an ior of 1.33. It
// bends what lies beneath, darkens with depth, and foams along the shore.
uniform vec3 deep = vec3(0.01, 0.09, 0.11);
uniform vec3 absorption = vec3(0.9, 0.3, 0.25); // for each metre
uniform float choppiness = 0.09;
uniform float foam_depth = 0.14;

float height(vec2 at) {
    return dio_noise(vec3(at * 0.9 + dio_time * 0.3, dio_time * 0.5)) +
           0.4 * dio_noise(vec3(at * 2.7 - dio_time * 0.4, dio_time * 0.9));
}

void surface(inout dio_surface s) {
    const vec2 STEP = vec2(0.05, 0);
    vec2 at = s.position.xz;
    float here = height(at);
    vec2 slope = (vec2(height(at + STEP), height(at + STEP.yx)) - here) / STEP.x;
    s.normal =
        normalize(s.smooth_normal - vec3(slope.x, 0, slope.y) * choppiness / (1 + 0.03 * s.depth));

    // The eye's ray goes `through` metres of water, to a bed that is `below` metres down.
    float through = min(s.depth_behind, 30), below = through * abs(s.to_eye.y);
    float murk = 1 - exp(-0.25 * through);
    float lap = below / foam_depth + 0.25 * sin(dio_time * 1.3 + 4 * here);
    float foam = smoothstep(0.05, -0.25, lap - dio_noise(vec3(at * 9, dio_time * 0.6)));

    s.color.rgb = mix(mix(exp(-absorption * through), deep, murk), vec3(0.9), foam);
    s.transmission = (1 - murk) * (1 - foam);
    s.thickness = min(through, 0.5);
    s.roughness = mix(0.04, 0.8, foam);
}
