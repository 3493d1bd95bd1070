// A flickering projection, for a material that is blended.
#pragma dio reach 0.03

uniform vec3 tint = vec3(0.1, 0.7, 1);

void vertex(inout dio_vertex v) {
    float glitch = step(0.93, dio_hash(vec3(v.position.y * 12, dio_time * 8, 0)));
    v.position.x += 0.03 * glitch;
}

void surface(inout dio_surface s) {
    float phase = s.position.y * 90 - dio_time * 6;
    // Lines that are finer than a pixel fade to their average.
    float lines = 0.5 + 0.5 * sin(phase) * smoothstep(3, 1, fwidth(phase));
    float rim = pow(1 - abs(dot(s.normal, s.to_eye)), 2);
    s.color = vec4(0, 0, 0, 0.15 + 0.3 * lines + 0.5 * rim);
    s.emission = tint * (1.5 + 2 * rim);
    s.occlusion = 0;
}

vec3 light(dio_surface s, dio_light l) {
    return vec3(0);
}
