// Splats sand, grass and rock by height and slope. Each is a colour times a texture, if one is set.
uniform sampler2D sand_map, grass_map, rock_map;
uniform vec3 sand = vec3(0.55, 0.45, 0.28), grass = vec3(0.11, 0.22, 0.04),
             rock = vec3(0.24, 0.22, 0.2);
uniform float shore = 0.3; // the height at which grass starts
uniform float tile = 2;    // metres across a texture

void surface(inout dio_surface s) {
    vec3 at = s.position / tile;
    float patches = dio_noise(s.position * 0.35), grain = dio_noise(s.position * 5);

    // Cliffs are textured from the side, so that nothing stretches.
    vec3 side = pow(abs(s.smooth_normal), vec3(4));
    vec3 cliff = mat3(texture(rock_map, at.zy).rgb, texture(rock_map, at.xz).rgb,
                      texture(rock_map, at.xy).rgb) *
                 side / (side.x + side.y + side.z);

    float green = smoothstep(-0.1, 0.1, s.position.y - shore + 0.3 * (grain - patches));
    float steep = smoothstep(0.86, 0.78, s.smooth_normal.y + 0.1 * (grain - patches));
    vec3 ground =
        mix(sand * texture(sand_map, at.xz).rgb,
            grass * texture(grass_map, at.xz).rgb * vec3(0.7 + 0.9 * patches, 1, 1), green);
    s.color.rgb = mix(ground, rock * cliff, steep) * (0.85 + 0.3 * grain);
    s.roughness = 0.95;
}
